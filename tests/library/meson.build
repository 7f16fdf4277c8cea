# Built here too, so that the compiler's warnings and the linters see it.
executable('consumer', 'consumer/main.cpp', dependencies: dependency('mazesolve'))

build_consumer = find_program('build-consumer')
test('pkg-config', build_consumer,
  args: ['installed', meson.project_build_root()],
  depends: solver_library,
  suite: 'library',
  timeout: 300)
test('subproject', build_consumer,
  args: ['subproject', meson.current_build_dir() / 'subproject'],
  suite: 'library',
  timeout: 1800,
  priority: 1)

if get_option('prefix') == '/usr/local' and get_option('plugin_dir') == ''
  test('install-advice', find_program('sh'),
    args: ['-c', 'meson install --no-rebuild --tags advice | grep GST_PLUGIN_PATH=/usr/local/'],
    workdir: meson.project_build_root(),
    is_parallel: false,  # another test installs from the same folder
    suite: 'library')
endif

public_names = []
foreach name : [
  'conflict', 'conflict_with_all', 'hint', 'name', 'read_calibration', 'solve_all', 'wall_map',
  'Painter::Painter', 'Painter::~Painter', 'Painter::operator=', 'Painter::draw',
  'Painter::set_typesetter', 'Painter::to_input',
  'Solver::Solver', 'Solver::~Solver', 'Solver::operator=', 'Solver::process', 'Solver::pick_end',
  'Solver::pick_maze',
  'Solver::add_wall', 'Solver::erase_wall', 'Solver::reset', 'Solver::expect_jump', 'Solver::step',
  'Solver::restart_search', 'Solver::trace', 'Solver::clear_trail',
]
  public_names += 'mazesolve::' + name
endforeach
check_exports = find_program('check-exports')
test('library-exports', check_exports, args: [solver_library, public_names], suite: 'library')
test('plugin-exports', check_exports,
  args: [plugin, 'gst_plugin_mazesolve_get_desc', 'gst_plugin_mazesolve_register'],
  suite: 'library')
