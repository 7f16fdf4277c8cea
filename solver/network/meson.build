solver_sources += files('close_up.cpp', 'convolution.cpp', 'features.cpp', 'labelling.cpp',
  'network.cpp')
foreach network : ['scene', 'sheet', 'sign']
  solver_sources += custom_target(
    input: network + '.weights',
    output: network + '_weights.cpp',
    command: [find_program('embed.py'), '@INPUT@', '@OUTPUT@'])
endforeach
