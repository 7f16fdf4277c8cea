# These tests run the programs and the docs' launch lines from outside, as a user does.
foreach tool : [
  'convert', 'import', 'exiftool', 'ffmpeg', 'ffprobe', 'pdftoppm', 'qpdf', 'xdotool', 'xvfb-run',
]
  if not find_program(tool, required: get_option('tests')).found()
    subdir_done()
  endif
endforeach

subdir('camera')

program_test_deps = [
  simulate_dep, dependency('check'), dependency('gio-2.0', include_type: 'system')]
program_test_dep = declare_dependency(
  link_with: static_library('program-harness', 'media.cpp', 'program.cpp',
    include_directories: '..',
    dependencies: program_test_deps),
  include_directories: '..',
  compile_args: [
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DSYSTEM_PLUGIN_DIR="@0@"'.format(gst_dep.get_variable('pluginsdir')),
  ],
  dependencies: program_test_deps)

program_test_env = {
  'GST_PLUGIN_PATH': simulated_camera_dir + ':' + plugin_build_dir,
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
  # The sink that takes the fewest formats, so that a missing converter shows; and no real cameras.
  'GST_PLUGIN_FEATURE_RANK': 'ximagesink:MAX,libcameraprovider:NONE,pipewiredeviceprovider:NONE',
  'WAYLAND_DISPLAY': '',
  'GDK_BACKEND': 'x11',
  'NO_AT_BRIDGE': '1',
  'LC_ALL': 'C.UTF-8',
}
without_screen = [find_program('env'), ['-u', 'DISPLAY']]
with_screen = [find_program('xvfb-run'), ['-a', '-s', '-screen 0 800x600x24 -noreset']]

# `name: [source, runner, dependencies]`
program_tests = {'docs': ['docs_test.cpp', with_screen, glue_dep]}
program_tests += {'robot': ['robot_test.cpp', without_screen, gst_dep]}
program_test_env += {'MAZESOLVE_ROBOT': robot.full_path()}
programs = [robot]
if not is_disabler(command)
  programs += command
  program_test_env += {'MAZESOLVE_COMMAND': command.full_path()}
  command_test_dep = declare_dependency(
    link_with: static_library('command-harness', 'command.cpp',
      dependencies: [program_test_dep, command_deps]))
  program_tests += {
    'command-pictures': ['picture_test.cpp', without_screen, command_test_dep],
    'command-worksheets': ['worksheet_test.cpp', without_screen, command_test_dep],
    'command-map': ['map_test.cpp', without_screen, command_test_dep],
    'command-video': ['video_test.cpp', with_screen, command_test_dep],
    'command-cameras': ['camera_test.cpp', without_screen, [command_test_dep, glue_dep]],
    'command-faults': ['fault_test.cpp', without_screen, command_test_dep],
  }
  rtsp_server_dep = dependency('gstreamer-rtsp-server-1.0', required: get_option('tests'),
    include_type: 'system')
  if rtsp_server_dep.found()
    program_tests += {
      'command-network': ['network_test.cpp', without_screen, [command_test_dep, rtsp_server_dep]],
    }
  endif
endif
if not is_disabler(kiosk)
  programs += [kiosk, catalogues]
  program_test_env += {'MAZESOLVE_KIOSK': kiosk.full_path()}
  program_tests += {
    'kiosk-config': ['kiosk/config_test.cpp', without_screen, []],
    'kiosk-rules': ['kiosk/visit_test.cpp', without_screen, visit_dep],
  }
  if cpp.has_header('xorg/xf86-input-inputtest-protocol.h', required: get_option('tests'))
    program_tests += {
      'kiosk': [['kiosk/kiosk_test.cpp', 'kiosk/screen.cpp', 'kiosk/visitor.cpp'], without_screen,
        [dependency('gio-unix-2.0', include_type: 'system'), dependency('x11')]],
    }
  endif
endif

foreach name, entry : program_tests
  runner = entry[1]
  test(name, runner[0],
    args: [runner[1], executable('test-' + name, entry[0], dependencies: [program_test_dep, entry[2]])],
    env: program_test_env,
    depends: [plugins, simulated_camera, programs],
    suite: 'examples',
    timeout: 900)
endforeach
