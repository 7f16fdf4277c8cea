if not gst_gl_dep.found()
  subdir_done()
endif

# No display is needed. Mesa is held to the oldest version of each API that the element takes.
# The first is a Raspberry Pi's, with the choice of API left to GStreamer.
gl_apis = {
  'opengl': {'MESA_GL_VERSION_OVERRIDE': '3.1', 'MESA_GLSL_VERSION_OVERRIDE': '140'},
  'opengl-core': {'GST_GL_API': 'opengl3', 'MESA_GL_VERSION_OVERRIDE': '3.3'},
  'gles': {'GST_GL_API': 'gles2', 'MESA_GLES_VERSION_OVERRIDE': '3.0'},
}
headless = {'GST_GL_PLATFORM': 'egl', 'GST_GL_WINDOW': 'egl-device'}

gl_test = executable('test-gl', 'wave_test.cpp', dependencies: element_test_dep)
foreach api, env : gl_apis
  test(api, gl_test,
    env: plugin_test_env + headless + env + {'GST_TRACERS': 'leaks'},
    depends: plugins,
    suite: 'gl',
    timeout: 600)
endforeach

benchmark('gl',
  executable('bench-gl', 'wave_bench.cpp',
    dependencies: [wave_search_dep, simulate_dep, dependency('benchmark', include_type: 'system')]),
  env: headless,
  timeout: 600)
