/* The columns of results.csv that every run has. Parameters and knobs stand between the two lists.
 */
#ifndef RUNGS_RESULTS_FIXED_COLUMNS_H
#define RUNGS_RESULTS_FIXED_COLUMNS_H

#define CASE_COLUMNS "problem,rung,role,data,seed,n,cache,scope"
#define FIGURE_COLUMNS                                                                             \
    "status,detail,note,samples,median_s,min_s,q1_s,q3_s,bytes,unit,scratch_bytes,gb_per_s,"       \
    "of_ceiling,gpu_mhz,throttle,samples_s"

#endif
