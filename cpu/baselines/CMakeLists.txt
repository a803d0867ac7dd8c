rungs_add_part(arena.cpp LINK rungs_std_par)
