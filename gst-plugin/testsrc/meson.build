plugin_sources += files('element.cpp', 'options.cpp', 'studio.cpp', 'timeline.cpp')
