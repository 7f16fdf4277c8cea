solver_tests += {'search': files('router_test.cpp'), 'tunnels': files('tunnel_test.cpp')}
