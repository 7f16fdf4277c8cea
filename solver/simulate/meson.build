simulate_dep = solver_core_dep
