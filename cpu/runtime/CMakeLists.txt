rungs_add_kernel(cores.c LINK ${CMAKE_DL_LIBS})
rungs_add_kernel(isa.c)
rungs_add_kernel(pipeline.c)
rungs_add_kernel(pool.c LINK Threads::Threads)

rungs_add_part(unbind.c)
rungs_add_part(backend.c)
rungs_add_part(machine.c)
rungs_add_part(model_name.c)
