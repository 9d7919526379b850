<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libgate.so.0'>
  <elf-function-symbols>
    <elf-symbol name='__jit_debug_register_code' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='protected-visibility' is-defined='yes'/>
    <elf-symbol name='gate_abs' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_alignment' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_immediate' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_is_volatile' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_may_alias' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_ordering' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_plain' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_trap' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_with_alignment' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_with_invariant' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_with_ordering' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_with_region' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_with_trap' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_access_with_volatile' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_add' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_address' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_alias_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_alloca' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_and' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_apply' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_arg' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ashr' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_atomic_rmw' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_backtrace_circuit' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_backtrace_depth' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_backtrace_record' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_backtrace_source' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_backtrace_source_file' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_begin_catch' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_bind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_bitcast' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_bitrev' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_allows_unnamed_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_dominates' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_dominator' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_head' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_index' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_kinds' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_loop' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_loop_depth' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_predecessor' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_predecessor_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_ref' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_ref_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_successor' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_block_successor_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_branch' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_branch_weighted' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_bswap' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_call' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_call_indirect' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_call_stub' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_catch' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ceil' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_block' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_block_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_clone' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_depend_entry' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_dot' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_enter_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_entry' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_find_faults' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_inline_call' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_insert_after' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_insert_before' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_insert_if' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_is_open' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_module' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_new_unique' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_optimize' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_run_pass' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_set_entry' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_set_frame_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_set_glue' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_split_edge' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_symbol' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_circuit_text' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_clmul' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_clmulh' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_clz' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_cmpxchg' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_compile' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_compile_to_file' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_compress' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_const' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_address' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_bytes' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_float' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_high_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_immediate' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_int' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_list' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_low_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_member' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_string' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_symbol' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_type' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_constant_zero' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_convert' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_copysign' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_crc32c' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ctz' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_declare_kinds' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_declared_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_declared_attribute_key' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_declared_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_declared_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_element' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_end_catch' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_engine_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_eq' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_extract' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_extract_at' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fabs' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fadd' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fault_add_table' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fault_install_handler' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fault_message' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fault_other_ref' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fault_recover' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fault_ref' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fdemote' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fdiv' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fence' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_feq' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fge' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fgt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_field' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fle' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_float' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_floor' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_flt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fma' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fmax' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fmaxnum' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fmin' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fminnum' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fmul' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fmuladd' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fne' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fneg' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fone' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ford' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fpromote' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_address' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_state' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_freeze' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frem' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fshl' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fshr' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fsub' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ftos' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ftou' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ftrunc' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fueq' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fuge' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fugt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fule' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_fult' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_address' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_call' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_free' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_is_variadic' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_param_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_param_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_param_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_param_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_param_words' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_result_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_result_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_result_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_function_result_words' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_funo' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_gather' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_get' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_global_find_or_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_global_initializer' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_global_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_global_new_unique' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_global_set_initializer' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_guard' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_import' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_insert' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_insert_at' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_int' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_inttoptr' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_is_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_add' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_add_object' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_circuit_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_circuit_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_circuit_engine' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_circuit_fallback' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_circuit_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_clear_error' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_define' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_define_callback' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_error' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_error_code' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_free' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_function' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_function_as' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_has' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_lookup' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_remove' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_set_gdb' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_set_perf' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_set_process_symbols' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_source_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_source_file_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_stack_maps' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_stack_maps_size' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_symbol_size' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_undefine' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jit_unit_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_jump' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_kind_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_label_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_bigint' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_bytes' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_get_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_index' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_item' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_list' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_number' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_number_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_size' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_literal_string' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_load' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_load_at' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_load_stub' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_lshr' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_masked_load' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_masked_store' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_memcpy' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_memcpy_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_memmove' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_memmove_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_memset' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_memset_at' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_add_constructor' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_add_destructor' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_clear_error' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_copy_circuit' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_dot' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_erase_symbols' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_error' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_error_code' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_find_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_find_stub' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_find_symbol' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_first_symbol' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_free' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_import' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_import_file' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_keep_reached' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_literal' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_literal_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_optimize' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_parse' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_parse_file' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_run_pass' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_set_address_mask' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_set_deoptimizer' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_set_empty_value' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_set_folding' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_set_glue_layout' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_set_invalidation_flag' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_set_trap_handler' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_stub' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_stub_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_target' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_text' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_verify' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_warnings' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_write_dot' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_write_header' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_module_write_text' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_mul' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ne' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_nearest' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_neg' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_not' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_object_bytes' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_object_free' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_object_size' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_object_symbol_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_object_symbol_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_object_symbol_offset' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_object_symbol_size' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_offset' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opaque' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opaque_memory' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_effects' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_find' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_is_pure' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_least_inputs' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_meaning' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_most_inputs' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_opcode_next' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_add_root' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_clear_error' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_error' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_free' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_backtraces' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_cancelled' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_consuming' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_cpu' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_debug' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_engine' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_fallback' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_features' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_interruption' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_level' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_llvm_passes' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_output' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_pic' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_print_after' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_progress' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_stack_check' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_stack_maps' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_threads' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_timing' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_options_set_verify_each' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_or' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_param_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_param_attribute_key' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_param_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_param_set_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_param_set_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_pause' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_pdep' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_pending' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_pext' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_placeholder' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_popcnt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_prefetch' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ptrtoint' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_reduce' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_access' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_add_input' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_attribute_key' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_block' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_clone' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_clone_with' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_constant' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_effects' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_erase' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_first_use' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_immediate' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_input' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_input_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_input_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_kinds' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_move_before' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_named_type' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_new_with' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_next' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_opcode' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_remove_input' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_replace_uses' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_resolve' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_scope' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_set_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_set_input' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_set_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_set_site' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_set_state' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_source' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_source_file' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_stub' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_symbol' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_type' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_value' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ref_value_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_region_get' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_resize' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_return' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_return_void' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_rotl' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_rotr' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_round' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sadd_overflow' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sadd_sat' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_scatter' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_scope_begin' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_scope_end' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_scope_parent' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_scope_resume' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sdiv' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_select' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_set' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sext' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sge' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sgt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_shl' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_shuffle' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_convention' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_param_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_result' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_result_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_with_convention' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_with_fixed' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_with_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_with_param' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_with_pointee' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_signature_with_result' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sle' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_slot' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_slt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_smax' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_smin' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_smul_overflow' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_smulh' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_source_set' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_source_set_range' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_splat' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sqrt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_srem' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ssub_overflow' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ssub_sat' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stack_pointer' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stack_restore' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stack_save' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stof' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_store' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_store_at' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_get_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_immediate' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_index' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_set_regions' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_signature' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_stub_symbol' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_sub' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_switch' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_switch_case' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_swizzle' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_attribute_key' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_circuit' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_erase' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_first_user' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_get_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_given_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_immediate' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_linkage' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_move_after' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_move_before' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_next' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_next_user' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_set_alignment' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_set_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_set_flags' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_set_linkage' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_symbol_type' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_tagged_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_tagged_from' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_tail_call' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_tail_call_as' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_tail_call_limit' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_throw' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_trap' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_trap_if' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_trap_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_trunc' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_alignment' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_array' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_bits' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_count' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_f32' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_f64' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_function' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_get_kind' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_immediate' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_int' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_intptr' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_member' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_name' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_offset' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_packed_struct' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_ptr' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_size' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_struct' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_tagged' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_va_list' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_vector' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_type_void' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_uadd_overflow' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_uadd_sat' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_udiv' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_uge' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ugt' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ule' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_ult' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_umax' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_umin' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_umul_overflow' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_umulh' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_unreachable' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_urem' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_use_index' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_use_next' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_use_user' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_usub_overflow' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_usub_sat' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_utof' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_va_arg' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_va_copy' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_va_end' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_va_start' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_var_declare' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_var_new' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_var_set_attribute' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_version' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_virtual_object' version='GATE_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_xor' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_zext' version='GATE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='__jit_debug_descriptor' size='24' version='GATE_0.2' is-default-version='yes' type='object-type' binding='global-binding' visibility='protected-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='opcodes.c' language='LANG_C11'>
    <class-decl name='gate_circuit' is-struct='yes' visibility='default' is-declaration-only='yes' id='cb4992be'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c247619b'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a69e'/>
    <function-decl name='gate_select' mangled-name='gate_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_select@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_freeze' mangled-name='gate_freeze' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_freeze@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_add' mangled-name='gate_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_add@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sub' mangled-name='gate_sub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sub@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_mul' mangled-name='gate_mul' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_mul@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sdiv' mangled-name='gate_sdiv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sdiv@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_udiv' mangled-name='gate_udiv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_udiv@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_srem' mangled-name='gate_srem' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_srem@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_urem' mangled-name='gate_urem' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_urem@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_smulh' mangled-name='gate_smulh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_smulh@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_umulh' mangled-name='gate_umulh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_umulh@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_neg' mangled-name='gate_neg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_neg@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_not' mangled-name='gate_not' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_not@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_and' mangled-name='gate_and' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_and@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_or' mangled-name='gate_or' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_or@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_xor' mangled-name='gate_xor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_xor@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_shl' mangled-name='gate_shl' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_shl@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_lshr' mangled-name='gate_lshr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_lshr@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ashr' mangled-name='gate_ashr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ashr@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_rotl' mangled-name='gate_rotl' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_rotl@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_rotr' mangled-name='gate_rotr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_rotr@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fshl' mangled-name='gate_fshl' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fshl@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fshr' mangled-name='gate_fshr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fshr@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_clz' mangled-name='gate_clz' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_clz@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ctz' mangled-name='gate_ctz' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ctz@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_popcnt' mangled-name='gate_popcnt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_popcnt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_bswap' mangled-name='gate_bswap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_bswap@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_bitrev' mangled-name='gate_bitrev' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_bitrev@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_abs' mangled-name='gate_abs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_abs@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_smin' mangled-name='gate_smin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_smin@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_smax' mangled-name='gate_smax' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_smax@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_umin' mangled-name='gate_umin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_umin@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_umax' mangled-name='gate_umax' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_umax@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sadd_sat' mangled-name='gate_sadd_sat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sadd_sat@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_uadd_sat' mangled-name='gate_uadd_sat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_uadd_sat@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ssub_sat' mangled-name='gate_ssub_sat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ssub_sat@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_usub_sat' mangled-name='gate_usub_sat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_usub_sat@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_pext' mangled-name='gate_pext' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_pext@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_pdep' mangled-name='gate_pdep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_pdep@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_clmul' mangled-name='gate_clmul' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_clmul@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_clmulh' mangled-name='gate_clmulh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_clmulh@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_crc32c' mangled-name='gate_crc32c' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_crc32c@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sadd_overflow' mangled-name='gate_sadd_overflow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sadd_overflow@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_uadd_overflow' mangled-name='gate_uadd_overflow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_uadd_overflow@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ssub_overflow' mangled-name='gate_ssub_overflow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ssub_overflow@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_usub_overflow' mangled-name='gate_usub_overflow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_usub_overflow@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_smul_overflow' mangled-name='gate_smul_overflow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_smul_overflow@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_umul_overflow' mangled-name='gate_umul_overflow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_umul_overflow@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fadd' mangled-name='gate_fadd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fadd@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fsub' mangled-name='gate_fsub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fsub@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fmul' mangled-name='gate_fmul' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fmul@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fdiv' mangled-name='gate_fdiv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fdiv@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_frem' mangled-name='gate_frem' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frem@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fneg' mangled-name='gate_fneg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fneg@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fabs' mangled-name='gate_fabs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fabs@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_copysign' mangled-name='gate_copysign' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_copysign@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sqrt' mangled-name='gate_sqrt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sqrt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fma' mangled-name='gate_fma' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fma@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fmuladd' mangled-name='gate_fmuladd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fmuladd@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fmin' mangled-name='gate_fmin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fmin@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fmax' mangled-name='gate_fmax' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fmax@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fminnum' mangled-name='gate_fminnum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fminnum@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fmaxnum' mangled-name='gate_fmaxnum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fmaxnum@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_floor' mangled-name='gate_floor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_floor@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ceil' mangled-name='gate_ceil' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ceil@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ftrunc' mangled-name='gate_ftrunc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ftrunc@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_nearest' mangled-name='gate_nearest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_nearest@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_round' mangled-name='gate_round' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_round@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_eq' mangled-name='gate_eq' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_eq@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ne' mangled-name='gate_ne' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ne@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_slt' mangled-name='gate_slt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_slt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sle' mangled-name='gate_sle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sle@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sgt' mangled-name='gate_sgt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sgt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sge' mangled-name='gate_sge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sge@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ult' mangled-name='gate_ult' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ult@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ule' mangled-name='gate_ule' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ule@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ugt' mangled-name='gate_ugt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ugt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_uge' mangled-name='gate_uge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_uge@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_feq' mangled-name='gate_feq' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_feq@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fne' mangled-name='gate_fne' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fne@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_flt' mangled-name='gate_flt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_flt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fle' mangled-name='gate_fle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fle@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fgt' mangled-name='gate_fgt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fgt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fge' mangled-name='gate_fge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fge@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ford' mangled-name='gate_ford' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ford@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_funo' mangled-name='gate_funo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_funo@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fone' mangled-name='gate_fone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fone@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fueq' mangled-name='gate_fueq' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fueq@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fult' mangled-name='gate_fult' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fult@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fule' mangled-name='gate_fule' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fule@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fugt' mangled-name='gate_fugt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fugt@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fuge' mangled-name='gate_fuge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fuge@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_zext' mangled-name='gate_zext' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_zext@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_sext' mangled-name='gate_sext' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_sext@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_trunc' mangled-name='gate_trunc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_trunc@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fpromote' mangled-name='gate_fpromote' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fpromote@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fdemote' mangled-name='gate_fdemote' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fdemote@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_stof' mangled-name='gate_stof' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stof@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_utof' mangled-name='gate_utof' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_utof@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ftos' mangled-name='gate_ftos' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ftos@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ftou' mangled-name='gate_ftou' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ftou@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_bitcast' mangled-name='gate_bitcast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_bitcast@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ptrtoint' mangled-name='gate_ptrtoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ptrtoint@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_inttoptr' mangled-name='gate_inttoptr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_inttoptr@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_stack_save' mangled-name='gate_stack_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stack_save@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_stack_restore' mangled-name='gate_stack_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stack_restore@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_offset' mangled-name='gate_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_offset@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_pause' mangled-name='gate_pause' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_pause@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_extract' mangled-name='gate_extract' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_extract@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_insert' mangled-name='gate_insert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_insert@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_splat' mangled-name='gate_splat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_splat@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_swizzle' mangled-name='gate_swizzle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_swizzle@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_compress' mangled-name='gate_compress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_compress@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_va_start' mangled-name='gate_va_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_va_start@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_va_arg' mangled-name='gate_va_arg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_va_arg@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_va_copy' mangled-name='gate_va_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_va_copy@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_va_end' mangled-name='gate_va_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_va_end@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_guard' mangled-name='gate_guard' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_guard@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_tagged_bits' mangled-name='gate_tagged_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_tagged_bits@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_tagged_from' mangled-name='gate_tagged_from' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_tagged_from@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_frame_address' mangled-name='gate_frame_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_address@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_stack_pointer' mangled-name='gate_stack_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stack_pointer@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_pending' mangled-name='gate_pending' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_pending@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_catch' mangled-name='gate_catch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_catch@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_load_stub' mangled-name='gate_load_stub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_load_stub@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='trap.c' language='LANG_C11'>
    <function-decl name='gate_fault_recover' mangled-name='gate_fault_recover' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fault_recover@@GATE_0.2'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_fault_install_handler' mangled-name='gate_fault_install_handler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fault_install_handler@@GATE_0.2'>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_fault_add_table' mangled-name='gate_fault_add_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fault_add_table@@GATE_0.2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_backtrace_record' mangled-name='gate_backtrace_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_backtrace_record@@GATE_0.2'>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_backtrace_depth' mangled-name='gate_backtrace_depth' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_backtrace_depth@@GATE_0.2'>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_backtrace_circuit' mangled-name='gate_backtrace_circuit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_backtrace_circuit@@GATE_0.2'>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_backtrace_source_file' mangled-name='gate_backtrace_source_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_backtrace_source_file@@GATE_0.2'>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_backtrace_source' mangled-name='gate_backtrace_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_backtrace_source@@GATE_0.2'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='933cbc63'/>
      <return type-id='8f92235e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='analysis.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='gate_block_id' type-id='6780d5cb' id='ce230d23'/>
    <typedef-decl name='gate_circuit' type-id='cb4992bf' id='f7e12677'/>
    <typedef-decl name='gate_ref' type-id='af7bbb5b' id='93286401'/>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='0ccc28bb' size-in-bits='64' id='6780d5cb'/>
    <pointer-type-def type-id='f7e12677' size-in-bits='64' id='430b0224'/>
    <pointer-type-def type-id='c247619c' size-in-bits='64' id='af7bbb5b'/>
    <class-decl name='gate_block_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='0ccc28bb'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c247619c'/>
    <function-decl name='gate_circuit_find_faults' mangled-name='gate_circuit_find_faults' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_find_faults@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_fault_message' mangled-name='gate_fault_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fault_message@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_fault_ref' mangled-name='gate_fault_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fault_ref@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fault_other_ref' mangled-name='gate_fault_other_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fault_other_ref@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_circuit_block_count' mangled-name='gate_circuit_block_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_block_count@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_circuit_block' mangled-name='gate_circuit_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_block@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ce230d23'/>
    </function-decl>
    <function-decl name='gate_ref_block' mangled-name='gate_ref_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_block@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='ce230d23'/>
    </function-decl>
    <function-decl name='gate_block_index' mangled-name='gate_block_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_index@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_block_head' mangled-name='gate_block_head' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_head@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_block_ref_count' mangled-name='gate_block_ref_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_ref_count@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_block_ref' mangled-name='gate_block_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_ref@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_block_successor_count' mangled-name='gate_block_successor_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_successor_count@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_block_successor' mangled-name='gate_block_successor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_successor@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ce230d23'/>
    </function-decl>
    <function-decl name='gate_block_predecessor_count' mangled-name='gate_block_predecessor_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_predecessor_count@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_block_predecessor' mangled-name='gate_block_predecessor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_predecessor@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ce230d23'/>
    </function-decl>
    <function-decl name='gate_block_dominator' mangled-name='gate_block_dominator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_dominator@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='ce230d23'/>
    </function-decl>
    <function-decl name='gate_block_dominates' mangled-name='gate_block_dominates' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_dominates@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <parameter type-id='ce230d23'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_block_loop' mangled-name='gate_block_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_loop@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='ce230d23'/>
    </function-decl>
    <function-decl name='gate_block_loop_depth' mangled-name='gate_block_loop_depth' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_loop_depth@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_block_kinds' mangled-name='gate_block_kinds' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_kinds@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <parameter type-id='93286401'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_block_allows_unnamed_kind' mangled-name='gate_block_allows_unnamed_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_block_allows_unnamed_kind@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='ce230d23'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <class-decl name='gate_circuit' is-struct='yes' visibility='default' is-declaration-only='yes' id='cb4992bf'/>
  </abi-instr>
  <abi-instr address-size='64' path='build.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='gate_opcode' id='46dc584e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_OP_INVALID' value='0'/>
      <enumerator name='GATE_OP_ENTRY' value='1'/>
      <enumerator name='GATE_OP_BLOCK' value='2'/>
      <enumerator name='GATE_OP_BRANCH' value='3'/>
      <enumerator name='GATE_OP_IF_TRUE' value='4'/>
      <enumerator name='GATE_OP_IF_FALSE' value='5'/>
      <enumerator name='GATE_OP_SWITCH' value='6'/>
      <enumerator name='GATE_OP_CASE' value='7'/>
      <enumerator name='GATE_OP_DEFAULT' value='8'/>
      <enumerator name='GATE_OP_MERGE' value='9'/>
      <enumerator name='GATE_OP_LOOP' value='10'/>
      <enumerator name='GATE_OP_LOOP_BACK' value='11'/>
      <enumerator name='GATE_OP_RETURN' value='12'/>
      <enumerator name='GATE_OP_TAIL_CALL' value='13'/>
      <enumerator name='GATE_OP_THROW' value='14'/>
      <enumerator name='GATE_OP_TRAP' value='15'/>
      <enumerator name='GATE_OP_UNREACHABLE' value='16'/>
      <enumerator name='GATE_OP_DEPEND_ENTRY' value='20'/>
      <enumerator name='GATE_OP_DEPEND_SELECTOR' value='21'/>
      <enumerator name='GATE_OP_DEPEND_RELAY' value='22'/>
      <enumerator name='GATE_OP_DEPEND_AND' value='23'/>
      <enumerator name='GATE_OP_ARG' value='30'/>
      <enumerator name='GATE_OP_CONST' value='31'/>
      <enumerator name='GATE_OP_ADDRESS' value='32'/>
      <enumerator name='GATE_OP_SELECTOR' value='33'/>
      <enumerator name='GATE_OP_SELECT' value='34'/>
      <enumerator name='GATE_OP_FREEZE' value='35'/>
      <enumerator name='GATE_OP_OPAQUE' value='36'/>
      <enumerator name='GATE_OP_PLACEHOLDER' value='37'/>
      <enumerator name='GATE_OP_WATCH' value='38'/>
      <enumerator name='GATE_OP_TRAP_IF' value='39'/>
      <enumerator name='GATE_OP_ADD' value='40'/>
      <enumerator name='GATE_OP_SUB' value='41'/>
      <enumerator name='GATE_OP_MUL' value='42'/>
      <enumerator name='GATE_OP_SDIV' value='43'/>
      <enumerator name='GATE_OP_UDIV' value='44'/>
      <enumerator name='GATE_OP_SREM' value='45'/>
      <enumerator name='GATE_OP_UREM' value='46'/>
      <enumerator name='GATE_OP_SMULH' value='47'/>
      <enumerator name='GATE_OP_UMULH' value='48'/>
      <enumerator name='GATE_OP_NEG' value='49'/>
      <enumerator name='GATE_OP_NOT' value='50'/>
      <enumerator name='GATE_OP_AND' value='51'/>
      <enumerator name='GATE_OP_OR' value='52'/>
      <enumerator name='GATE_OP_XOR' value='53'/>
      <enumerator name='GATE_OP_SHL' value='54'/>
      <enumerator name='GATE_OP_LSHR' value='55'/>
      <enumerator name='GATE_OP_ASHR' value='56'/>
      <enumerator name='GATE_OP_ROTL' value='57'/>
      <enumerator name='GATE_OP_ROTR' value='58'/>
      <enumerator name='GATE_OP_FSHL' value='59'/>
      <enumerator name='GATE_OP_FSHR' value='60'/>
      <enumerator name='GATE_OP_CLZ' value='61'/>
      <enumerator name='GATE_OP_CTZ' value='62'/>
      <enumerator name='GATE_OP_POPCNT' value='63'/>
      <enumerator name='GATE_OP_BSWAP' value='64'/>
      <enumerator name='GATE_OP_BITREV' value='65'/>
      <enumerator name='GATE_OP_ABS' value='66'/>
      <enumerator name='GATE_OP_SMIN' value='67'/>
      <enumerator name='GATE_OP_SMAX' value='68'/>
      <enumerator name='GATE_OP_UMIN' value='69'/>
      <enumerator name='GATE_OP_UMAX' value='70'/>
      <enumerator name='GATE_OP_SADD_SAT' value='71'/>
      <enumerator name='GATE_OP_UADD_SAT' value='72'/>
      <enumerator name='GATE_OP_SSUB_SAT' value='73'/>
      <enumerator name='GATE_OP_USUB_SAT' value='74'/>
      <enumerator name='GATE_OP_PEXT' value='75'/>
      <enumerator name='GATE_OP_PDEP' value='76'/>
      <enumerator name='GATE_OP_CLMUL' value='77'/>
      <enumerator name='GATE_OP_CLMULH' value='78'/>
      <enumerator name='GATE_OP_CRC32C' value='79'/>
      <enumerator name='GATE_OP_SADD_OVERFLOW' value='80'/>
      <enumerator name='GATE_OP_UADD_OVERFLOW' value='81'/>
      <enumerator name='GATE_OP_SSUB_OVERFLOW' value='82'/>
      <enumerator name='GATE_OP_USUB_OVERFLOW' value='83'/>
      <enumerator name='GATE_OP_SMUL_OVERFLOW' value='84'/>
      <enumerator name='GATE_OP_UMUL_OVERFLOW' value='85'/>
      <enumerator name='GATE_OP_FADD' value='90'/>
      <enumerator name='GATE_OP_FSUB' value='91'/>
      <enumerator name='GATE_OP_FMUL' value='92'/>
      <enumerator name='GATE_OP_FDIV' value='93'/>
      <enumerator name='GATE_OP_FREM' value='94'/>
      <enumerator name='GATE_OP_FNEG' value='95'/>
      <enumerator name='GATE_OP_FABS' value='96'/>
      <enumerator name='GATE_OP_COPYSIGN' value='97'/>
      <enumerator name='GATE_OP_SQRT' value='98'/>
      <enumerator name='GATE_OP_FMA' value='99'/>
      <enumerator name='GATE_OP_FMULADD' value='100'/>
      <enumerator name='GATE_OP_FMIN' value='101'/>
      <enumerator name='GATE_OP_FMAX' value='102'/>
      <enumerator name='GATE_OP_FMINNUM' value='103'/>
      <enumerator name='GATE_OP_FMAXNUM' value='104'/>
      <enumerator name='GATE_OP_FLOOR' value='105'/>
      <enumerator name='GATE_OP_CEIL' value='106'/>
      <enumerator name='GATE_OP_FTRUNC' value='107'/>
      <enumerator name='GATE_OP_NEAREST' value='108'/>
      <enumerator name='GATE_OP_ROUND' value='109'/>
      <enumerator name='GATE_OP_EQ' value='120'/>
      <enumerator name='GATE_OP_NE' value='121'/>
      <enumerator name='GATE_OP_SLT' value='122'/>
      <enumerator name='GATE_OP_SLE' value='123'/>
      <enumerator name='GATE_OP_SGT' value='124'/>
      <enumerator name='GATE_OP_SGE' value='125'/>
      <enumerator name='GATE_OP_ULT' value='126'/>
      <enumerator name='GATE_OP_ULE' value='127'/>
      <enumerator name='GATE_OP_UGT' value='128'/>
      <enumerator name='GATE_OP_UGE' value='129'/>
      <enumerator name='GATE_OP_FEQ' value='130'/>
      <enumerator name='GATE_OP_FNE' value='131'/>
      <enumerator name='GATE_OP_FLT' value='132'/>
      <enumerator name='GATE_OP_FLE' value='133'/>
      <enumerator name='GATE_OP_FGT' value='134'/>
      <enumerator name='GATE_OP_FGE' value='135'/>
      <enumerator name='GATE_OP_FORD' value='136'/>
      <enumerator name='GATE_OP_FUNO' value='137'/>
      <enumerator name='GATE_OP_FONE' value='138'/>
      <enumerator name='GATE_OP_FUEQ' value='139'/>
      <enumerator name='GATE_OP_FULT' value='140'/>
      <enumerator name='GATE_OP_FULE' value='141'/>
      <enumerator name='GATE_OP_FUGT' value='142'/>
      <enumerator name='GATE_OP_FUGE' value='143'/>
      <enumerator name='GATE_OP_ZEXT' value='150'/>
      <enumerator name='GATE_OP_SEXT' value='151'/>
      <enumerator name='GATE_OP_TRUNC' value='152'/>
      <enumerator name='GATE_OP_FPROMOTE' value='153'/>
      <enumerator name='GATE_OP_FDEMOTE' value='154'/>
      <enumerator name='GATE_OP_STOF' value='155'/>
      <enumerator name='GATE_OP_UTOF' value='156'/>
      <enumerator name='GATE_OP_FTOS' value='157'/>
      <enumerator name='GATE_OP_FTOU' value='158'/>
      <enumerator name='GATE_OP_BITCAST' value='159'/>
      <enumerator name='GATE_OP_PTRTOINT' value='160'/>
      <enumerator name='GATE_OP_INTTOPTR' value='161'/>
      <enumerator name='GATE_OP_SLOT' value='170'/>
      <enumerator name='GATE_OP_ALLOCA' value='171'/>
      <enumerator name='GATE_OP_STACK_SAVE' value='172'/>
      <enumerator name='GATE_OP_STACK_RESTORE' value='173'/>
      <enumerator name='GATE_OP_OFFSET' value='174'/>
      <enumerator name='GATE_OP_ELEMENT' value='175'/>
      <enumerator name='GATE_OP_LOAD' value='176'/>
      <enumerator name='GATE_OP_STORE' value='177'/>
      <enumerator name='GATE_OP_MEMCPY' value='178'/>
      <enumerator name='GATE_OP_MEMMOVE' value='179'/>
      <enumerator name='GATE_OP_MEMSET' value='180'/>
      <enumerator name='GATE_OP_ATOMIC_RMW' value='181'/>
      <enumerator name='GATE_OP_CMPXCHG' value='182'/>
      <enumerator name='GATE_OP_FENCE' value='183'/>
      <enumerator name='GATE_OP_PREFETCH' value='184'/>
      <enumerator name='GATE_OP_MASKED_LOAD' value='185'/>
      <enumerator name='GATE_OP_MASKED_STORE' value='186'/>
      <enumerator name='GATE_OP_GATHER' value='187'/>
      <enumerator name='GATE_OP_SCATTER' value='188'/>
      <enumerator name='GATE_OP_PAUSE' value='189'/>
      <enumerator name='GATE_OP_EXTRACT' value='190'/>
      <enumerator name='GATE_OP_INSERT' value='191'/>
      <enumerator name='GATE_OP_SPLAT' value='192'/>
      <enumerator name='GATE_OP_SHUFFLE' value='193'/>
      <enumerator name='GATE_OP_REDUCE' value='194'/>
      <enumerator name='GATE_OP_SWIZZLE' value='195'/>
      <enumerator name='GATE_OP_COMPRESS' value='196'/>
      <enumerator name='GATE_OP_CALL' value='200'/>
      <enumerator name='GATE_OP_VA_START' value='201'/>
      <enumerator name='GATE_OP_VA_ARG' value='202'/>
      <enumerator name='GATE_OP_VA_COPY' value='203'/>
      <enumerator name='GATE_OP_VA_END' value='204'/>
      <enumerator name='GATE_OP_CALL_STUB' value='210'/>
      <enumerator name='GATE_OP_GUARD' value='211'/>
      <enumerator name='GATE_OP_FRAME_STATE' value='212'/>
      <enumerator name='GATE_OP_TAGGED_BITS' value='213'/>
      <enumerator name='GATE_OP_TAGGED_FROM' value='214'/>
      <enumerator name='GATE_OP_IS_KIND' value='215'/>
      <enumerator name='GATE_OP_FRAME_ADDRESS' value='216'/>
      <enumerator name='GATE_OP_STACK_POINTER' value='217'/>
      <enumerator name='GATE_OP_PENDING' value='218'/>
      <enumerator name='GATE_OP_CATCH' value='219'/>
      <enumerator name='GATE_OP_LOAD_STUB' value='220'/>
      <enumerator name='GATE_OP_VIRTUAL_OBJECT' value='221'/>
    </enum-decl>
    <type-decl name='long int' size-in-bits='64' id='95e97e5e'/>
    <typedef-decl name='__int64_t' type-id='95e97e5e' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
    <typedef-decl name='gate_constant' type-id='c4e73e60' id='15eb2598'/>
    <typedef-decl name='gate_label' type-id='def01cd4' id='e18fed4a'/>
    <typedef-decl name='gate_module' type-id='42c6eceb' id='361866b4'/>
    <typedef-decl name='gate_opcode' type-id='46dc584e' id='d9d53062'/>
    <typedef-decl name='gate_symbol' type-id='4baa7c34' id='4ab6e2d8'/>
    <typedef-decl name='gate_type' type-id='1edab074' id='f62ddc54'/>
    <typedef-decl name='gate_var' type-id='30e606b7' id='d2e5972d'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='93286401' const='yes' id='859528f1'/>
    <pointer-type-def type-id='859528f1' size-in-bits='64' id='24cf50c1'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='574c8f32' size-in-bits='64' id='c4e73e60'/>
    <pointer-type-def type-id='ce18fbbe' size-in-bits='64' id='def01cd4'/>
    <pointer-type-def type-id='361866b4' size-in-bits='64' id='e3a390fb'/>
    <pointer-type-def type-id='e35d0dce' size-in-bits='64' id='4baa7c34'/>
    <pointer-type-def type-id='2522a69f' size-in-bits='64' id='1edab074'/>
    <pointer-type-def type-id='0fd1bbaf' size-in-bits='64' id='30e606b7'/>
    <class-decl name='gate_constant_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='574c8f32'/>
    <class-decl name='gate_label_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='ce18fbbe'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c247619d'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dce'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a69f'/>
    <class-decl name='gate_var_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='0fd1bbaf'/>
    <class-decl name='gate_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='42c6eceb'/>
    <function-decl name='gate_label_new' mangled-name='gate_label_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_label_new@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='80f4b756'/>
      <return type-id='e18fed4a'/>
    </function-decl>
    <function-decl name='gate_bind' mangled-name='gate_bind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_bind@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='e18fed4a'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_circuit_is_open' mangled-name='gate_circuit_is_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_is_open@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jump' mangled-name='gate_jump' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jump@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='e18fed4a'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_branch' mangled-name='gate_branch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_branch@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e18fed4a'/>
      <parameter type-id='e18fed4a'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_branch_weighted' mangled-name='gate_branch_weighted' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_branch_weighted@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e18fed4a'/>
      <parameter type-id='e18fed4a'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_switch' mangled-name='gate_switch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_switch@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e18fed4a'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_switch_case' mangled-name='gate_switch_case' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_switch_case@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e18fed4a'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_return' mangled-name='gate_return' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_return@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_return_void' mangled-name='gate_return_void' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_return_void@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_tail_call' mangled-name='gate_tail_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_tail_call@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_tail_call_as' mangled-name='gate_tail_call_as' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_tail_call_as@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_trap_if' mangled-name='gate_trap_if' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_trap_if@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_trap' mangled-name='gate_trap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_trap@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_unreachable' mangled-name='gate_unreachable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_unreachable@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_var_new' mangled-name='gate_var_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_var_new@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='93286401'/>
      <return type-id='d2e5972d'/>
    </function-decl>
    <function-decl name='gate_get' mangled-name='gate_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_get@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d2e5972d'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_set' mangled-name='gate_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_set@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d2e5972d'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_arg' mangled-name='gate_arg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_arg@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_const' mangled-name='gate_const' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_const@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='15eb2598'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_int' mangled-name='gate_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_int@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9da381c4'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_float' mangled-name='gate_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_float@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_address' mangled-name='gate_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_address@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_apply' mangled-name='gate_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_apply@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d9d53062'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_convert' mangled-name='gate_convert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_convert@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d9d53062'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_resize' mangled-name='gate_resize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_resize@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='c894953d'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_opaque' mangled-name='gate_opaque' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opaque@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_opaque_memory' mangled-name='gate_opaque_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opaque_memory@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_extract_at' mangled-name='gate_extract_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_extract_at@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_insert_at' mangled-name='gate_insert_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_insert_at@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_shuffle' mangled-name='gate_shuffle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_shuffle@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_reduce' mangled-name='gate_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_reduce@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d9d53062'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_call' mangled-name='gate_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_call@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_call_indirect' mangled-name='gate_call_indirect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_call_indirect@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_type_va_list' mangled-name='gate_type_va_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_va_list@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='f62ddc54'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='compile.c' language='LANG_C11'>
    <enum-decl name='gate_engine' id='6361823a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_ENGINE_LLVM' value='0'/>
      <enumerator name='GATE_ENGINE_INTERP' value='1'/>
      <enumerator name='GATE_ENGINE_FAST' value='2'/>
    </enum-decl>
    <enum-decl name='gate_output' id='12219a15'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_OUTPUT_OBJECT' value='0'/>
      <enumerator name='GATE_OUTPUT_ASSEMBLY' value='1'/>
      <enumerator name='GATE_OUTPUT_LLVM' value='2'/>
    </enum-decl>
    <class-decl name='callback_data' size-in-bits='128' is-struct='yes' visibility='default' id='136f5f7b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='287084fe' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gate_object' size-in-bits='448' is-struct='yes' visibility='default' id='e53bea9c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='arena' type-id='e865f066' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='bd589063' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='symbols' type-id='e7f43f72' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gate_options' size-in-bits='1472' is-struct='yes' visibility='default' id='70425e7b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='arena' type-id='e865f066' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='error' type-id='3ad2f819' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='level' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output' type-id='105d8471' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='engine' type-id='db52af96' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='debug' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='pic' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='336'>
        <var-decl name='stack_maps' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='344'>
        <var-decl name='llvm_passes' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='forbids_fallback' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='360'>
        <var-decl name='consumes_module' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='368'>
        <var-decl name='verify_each' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='376'>
        <var-decl name='backtraces' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='checks_stack' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cpu' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='features' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='stack_limit' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='interruption' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='roots' type-id='e7f43f73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='progress' type-id='e2ee92bc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='phase' type-id='1e641d78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='dump' type-id='2ee862df' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='dump_after' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='dump_data' type-id='136f5f7b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='progress_data' type-id='136f5f7b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='phase_data' type-id='136f5f7b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='object_symbol' size-in-bits='192' is-struct='yes' visibility='default' id='553f3c3f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__1' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='7d3cd834' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='9b12c927' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='gate_dump_fn' type-id='e60a2cfc' id='2ee862df'/>
    <typedef-decl name='gate_engine' type-id='6361823a' id='db52af96'/>
    <typedef-decl name='gate_object' type-id='e53bea9c' id='70f41eeb'/>
    <typedef-decl name='gate_options' type-id='70425e7b' id='a43c6582'/>
    <typedef-decl name='gate_output' type-id='12219a15' id='105d8471'/>
    <typedef-decl name='gate_phase_fn' type-id='b14b9010' id='1e641d78'/>
    <typedef-decl name='gate_progress_fn' type-id='8e618528' id='e2ee92bc'/>
    <typedef-decl name='gate_release_fn' type-id='b7f9d8e6' id='287084fe'/>
    <pointer-type-def type-id='ad6c4610' size-in-bits='64' id='e865f066'/>
    <pointer-type-def type-id='5c15e3d6' size-in-bits='64' id='8e618528'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <pointer-type-def type-id='70f41eeb' size-in-bits='64' id='08aa10ba'/>
    <pointer-type-def type-id='a43c6582' size-in-bits='64' id='5fe64b8b'/>
    <pointer-type-def type-id='553f3c3f' size-in-bits='64' id='9b12c927'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='7cca9422' size-in-bits='64' id='e60a2cfc'/>
    <pointer-type-def type-id='116d40a6' size-in-bits='64' id='b14b9010'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <class-decl name='arena' is-struct='yes' visibility='default' is-declaration-only='yes' id='ad6c4610'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='gate_compile_to_file' mangled-name='gate_compile_to_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_compile_to_file@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_compile' mangled-name='gate_compile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_compile@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5fe64b8b'/>
      <return type-id='08aa10ba'/>
    </function-decl>
    <function-decl name='gate_object_free' mangled-name='gate_object_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_object_free@@GATE_0.1'>
      <parameter type-id='08aa10ba'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_object_bytes' mangled-name='gate_object_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_object_bytes@@GATE_0.1'>
      <parameter type-id='08aa10ba'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='gate_object_size' mangled-name='gate_object_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_object_size@@GATE_0.1'>
      <parameter type-id='08aa10ba'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_object_symbol_count' mangled-name='gate_object_symbol_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_object_symbol_count@@GATE_0.1'>
      <parameter type-id='08aa10ba'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_object_symbol_name' mangled-name='gate_object_symbol_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_object_symbol_name@@GATE_0.1'>
      <parameter type-id='08aa10ba'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_object_symbol_offset' mangled-name='gate_object_symbol_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_object_symbol_offset@@GATE_0.1'>
      <parameter type-id='08aa10ba'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_object_symbol_size' mangled-name='gate_object_symbol_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_object_symbol_size@@GATE_0.1'>
      <parameter type-id='08aa10ba'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <class-decl name='buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='bd589063'/>
    <class-decl name='error' is-struct='yes' visibility='default' is-declaration-only='yes' id='3ad2f819'/>
    <function-type size-in-bits='64' id='5c15e3d6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7cca9422'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='116d40a6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='constant.c' language='LANG_C11'>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='15eb2598' const='yes' id='fe970b68'/>
    <pointer-type-def type-id='fe970b68' size-in-bits='64' id='09c6b8e6'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <class-decl name='gate_constant_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='574c8f33'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dcf'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a0'/>
    <function-decl name='gate_constant_int' mangled-name='gate_constant_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_int@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9da381c4'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_bits' mangled-name='gate_constant_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_bits@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_float' mangled-name='gate_constant_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_float@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_zero' mangled-name='gate_constant_zero' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_zero@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_address' mangled-name='gate_constant_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_address@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='9da381c4'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_bytes' mangled-name='gate_constant_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_bytes@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='9f7200cf'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_string' mangled-name='gate_constant_string' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_string@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_list' mangled-name='gate_constant_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_list@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='09c6b8e6'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_constant_type' mangled-name='gate_constant_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_type@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='15eb2598'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_constant_low_bits' mangled-name='gate_constant_low_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_low_bits@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='15eb2598'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_constant_high_bits' mangled-name='gate_constant_high_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_high_bits@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='15eb2598'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_constant_symbol' mangled-name='gate_constant_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_symbol@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='15eb2598'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_constant_member' mangled-name='gate_constant_member' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_member@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='15eb2598'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='15eb2598'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='edit.c' language='LANG_C11'>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c247619e'/>
    <function-decl name='gate_ref_set_input' mangled-name='gate_ref_set_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_set_input@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_add_input' mangled-name='gate_ref_add_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_add_input@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_remove_input' mangled-name='gate_ref_remove_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_remove_input@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_replace_uses' mangled-name='gate_ref_replace_uses' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_replace_uses@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_erase' mangled-name='gate_ref_erase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_erase@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='edit_blocks.c' language='LANG_C11'>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c247619f'/>
    <function-decl name='gate_circuit_insert_before' mangled-name='gate_circuit_insert_before' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_insert_before@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_circuit_insert_after' mangled-name='gate_circuit_insert_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_insert_after@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_move_before' mangled-name='gate_ref_move_before' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_move_before@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_clone' mangled-name='gate_ref_clone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_clone@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_clone_with' mangled-name='gate_ref_clone_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_clone_with@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_circuit_split_edge' mangled-name='gate_circuit_split_edge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_split_edge@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_circuit_insert_if' mangled-name='gate_circuit_insert_if' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_insert_if@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_circuit_inline_call' mangled-name='gate_circuit_inline_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_inline_call@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='edit_symbols.c' language='LANG_C11'>
    <qualified-type-def type-id='4ab6e2d8' const='yes' id='25cdcac8'/>
    <pointer-type-def type-id='25cdcac8' size-in-bits='64' id='64f661c6'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dd0'/>
    <function-decl name='gate_circuit_clone' mangled-name='gate_circuit_clone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_clone@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='80f4b756'/>
      <return type-id='430b0224'/>
    </function-decl>
    <function-decl name='gate_module_copy_circuit' mangled-name='gate_module_copy_circuit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_copy_circuit@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='430b0224'/>
      <parameter type-id='80f4b756'/>
      <return type-id='430b0224'/>
    </function-decl>
    <function-decl name='gate_symbol_erase' mangled-name='gate_symbol_erase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_erase@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_erase_symbols' mangled-name='gate_module_erase_symbols' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_erase_symbols@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='64f661c6'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_keep_reached' mangled-name='gate_module_keep_reached' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_keep_reached@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='64f661c6'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_symbol_first_user' mangled-name='gate_symbol_first_user' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_first_user@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='430b0224'/>
    </function-decl>
    <function-decl name='gate_symbol_next_user' mangled-name='gate_symbol_next_user' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_next_user@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='430b0224'/>
      <return type-id='430b0224'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='graph.c' language='LANG_C11'>
    <enum-decl name='gate_input_kind' id='437dd5f7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_INPUT_INVALID' value='0'/>
      <enumerator name='GATE_INPUT_STATE' value='1'/>
      <enumerator name='GATE_INPUT_DEPEND' value='2'/>
      <enumerator name='GATE_INPUT_VALUE' value='3'/>
    </enum-decl>
    <typedef-decl name='gate_access' type-id='95d94a76' id='e96ce756'/>
    <typedef-decl name='gate_input_kind' type-id='437dd5f7' id='1fb4b8ab'/>
    <typedef-decl name='gate_stub' type-id='e27fcf84' id='5349ce28'/>
    <typedef-decl name='gate_use' type-id='710eeded' id='4f1c8c57'/>
    <pointer-type-def type-id='92d94670' size-in-bits='64' id='95d94a76'/>
    <pointer-type-def type-id='ea293b9e' size-in-bits='64' id='e27fcf84'/>
    <pointer-type-def type-id='215b203d' size-in-bits='64' id='710eeded'/>
    <class-decl name='gate_access_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='92d94670'/>
    <class-decl name='gate_constant_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='574c8f34'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c24761a0'/>
    <class-decl name='gate_stub_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='ea293b9e'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dd1'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a1'/>
    <class-decl name='gate_use_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='215b203d'/>
    <function-decl name='gate_ref_next' mangled-name='gate_ref_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_next@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_resolve' mangled-name='gate_ref_resolve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_resolve@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_opcode' mangled-name='gate_ref_opcode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_opcode@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='d9d53062'/>
    </function-decl>
    <function-decl name='gate_ref_type' mangled-name='gate_ref_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_type@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_ref_flags' mangled-name='gate_ref_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_flags@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_ref_effects' mangled-name='gate_ref_effects' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_effects@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_ref_constant' mangled-name='gate_ref_constant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_constant@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_ref_symbol' mangled-name='gate_ref_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_symbol@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_ref_named_type' mangled-name='gate_ref_named_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_named_type@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_ref_access' mangled-name='gate_ref_access' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_access@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_ref_stub' mangled-name='gate_ref_stub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_stub@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='5349ce28'/>
    </function-decl>
    <function-decl name='gate_ref_kinds' mangled-name='gate_ref_kinds' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_kinds@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_ref_input_count' mangled-name='gate_ref_input_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_input_count@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_ref_input' mangled-name='gate_ref_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_input@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_input_kind' mangled-name='gate_ref_input_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_input_kind@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='1fb4b8ab'/>
    </function-decl>
    <function-decl name='gate_ref_value_count' mangled-name='gate_ref_value_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_value_count@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_ref_value' mangled-name='gate_ref_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_value@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_first_use' mangled-name='gate_ref_first_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_first_use@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='4f1c8c57'/>
    </function-decl>
    <function-decl name='gate_use_next' mangled-name='gate_use_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_use_next@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='4f1c8c57'/>
      <return type-id='4f1c8c57'/>
    </function-decl>
    <function-decl name='gate_use_user' mangled-name='gate_use_user' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_use_user@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='4f1c8c57'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_use_index' mangled-name='gate_use_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_use_index@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='4f1c8c57'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_opcode_next' mangled-name='gate_opcode_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_next@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <return type-id='d9d53062'/>
    </function-decl>
    <function-decl name='gate_opcode_find' mangled-name='gate_opcode_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_find@@GATE_0.1'>
      <parameter type-id='80f4b756'/>
      <return type-id='d9d53062'/>
    </function-decl>
    <function-decl name='gate_opcode_name' mangled-name='gate_opcode_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_name@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_opcode_meaning' mangled-name='gate_opcode_meaning' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_meaning@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_opcode_is_pure' mangled-name='gate_opcode_is_pure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_is_pure@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_opcode_flags' mangled-name='gate_opcode_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_flags@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_opcode_effects' mangled-name='gate_opcode_effects' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_effects@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_opcode_least_inputs' mangled-name='gate_opcode_least_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_least_inputs@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <parameter type-id='1fb4b8ab'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_opcode_most_inputs' mangled-name='gate_opcode_most_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_opcode_most_inputs@@GATE_0.1'>
      <parameter type-id='d9d53062'/>
      <parameter type-id='1fb4b8ab'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='import.c' language='LANG_C11'>
    <function-decl name='gate_module_import' mangled-name='gate_module_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_import@@GATE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <return type-id='e3a390fb'/>
    </function-decl>
    <function-decl name='gate_module_import_file' mangled-name='gate_module_import_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_import_file@@GATE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='e3a390fb'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='jit.c' language='LANG_C11'>
    <enum-decl name='gate_error_code' id='a41b364a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_OK' value='0'/>
      <enumerator name='GATE_ERROR_MEMORY' value='1'/>
      <enumerator name='GATE_ERROR_HANDLE' value='2'/>
      <enumerator name='GATE_ERROR_TYPE' value='3'/>
      <enumerator name='GATE_ERROR_ARGUMENT' value='4'/>
      <enumerator name='GATE_ERROR_STATE' value='5'/>
      <enumerator name='GATE_ERROR_VERIFY' value='6'/>
      <enumerator name='GATE_ERROR_SYNTAX' value='7'/>
      <enumerator name='GATE_ERROR_UNSUPPORTED' value='8'/>
      <enumerator name='GATE_ERROR_TARGET' value='9'/>
      <enumerator name='GATE_ERROR_IO' value='10'/>
      <enumerator name='GATE_ERROR_LIMIT' value='11'/>
      <enumerator name='GATE_ERROR_SYMBOL' value='12'/>
      <enumerator name='GATE_ERROR_BACKEND' value='13'/>
      <enumerator name='GATE_ERROR_TRAP' value='14'/>
      <enumerator name='GATE_ERROR_CANCELLED' value='15'/>
    </enum-decl>
    <enum-decl name='gate_source_part' id='ca62174f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_SOURCE_LINE' value='0'/>
      <enumerator name='GATE_SOURCE_COLUMN' value='1'/>
      <enumerator name='GATE_SOURCE_END_LINE' value='2'/>
      <enumerator name='GATE_SOURCE_END_COLUMN' value='3'/>
    </enum-decl>
    <enum-decl name='gate_type_kind' id='dc9effcb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_TYPE_INVALID' value='0'/>
      <enumerator name='GATE_TYPE_VOID' value='1'/>
      <enumerator name='GATE_TYPE_INT' value='2'/>
      <enumerator name='GATE_TYPE_FLOAT' value='3'/>
      <enumerator name='GATE_TYPE_PTR' value='4'/>
      <enumerator name='GATE_TYPE_TAGGED' value='5'/>
      <enumerator name='GATE_TYPE_VECTOR' value='6'/>
      <enumerator name='GATE_TYPE_STRUCT' value='7'/>
      <enumerator name='GATE_TYPE_ARRAY' value='8'/>
      <enumerator name='GATE_TYPE_FUNCTION' value='9'/>
    </enum-decl>
    <enum-decl name='rooting' id='416b0b70'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ROOTING_NONE' value='0'/>
      <enumerator name='ROOTING_FRAMES' value='1'/>
      <enumerator name='ROOTING_MAPS' value='2'/>
    </enum-decl>
    <class-decl name='call_shape' size-in-bits='192' is-struct='yes' visibility='default' id='15a8da87'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='signature' type-id='34640708' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='has_glue' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='glue_word' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='frame_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='compiled_circuit' size-in-bits='192' is-struct='yes' visibility='default' id='36094fd2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='engine' type-id='db52af96' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fallback' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='definition' size-in-bits='768' is-struct='yes' visibility='default' id='f1d87ec8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='entry' type-id='6cdb5b5b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='unit' type-id='821834d7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='address' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='is_weak' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='is_thread_local' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='shape' type-id='15a8da87' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='callback' type-id='66623d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gate_function' size-in-bits='448' is-struct='yes' visibility='default' id='95f4497f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='arena' type-id='e865f066' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='unit' type-id='821834d7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='address' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shape' type-id='15a8da87' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='gate_jit' size-in-bits='640' is-struct='yes' visibility='default' id='7e75f672'>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tag' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='names' type-id='9113f277' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='units' type-id='9113f277' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='last_serial' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='framed_units' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='mapped_units' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hook' size-in-bits='128' is-struct='yes' visibility='default' id='faa9d992'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='function' type-id='953b12f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='priority' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='order' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='hook_vec' size-in-bits='128' is-struct='yes' naming-typedef-id='36f75f66' visibility='default' id='76d8a233'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='c6bce740' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='unit' size-in-bits='1152' is-struct='yes' visibility='default' id='555dba2f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='entry' type-id='6cdb5b5b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arena' type-id='e865f066' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='jit' type-id='d1cd3850' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='is_hosts' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='has_handlers' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='rooting' type-id='416b0b70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='definitions' type-id='e7f43f74' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='sources' type-id='e7f43f75' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='report' type-id='b18fe44a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='destructors' type-id='36f75f66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='next_to_free' type-id='821834d7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='unit_report' size-in-bits='256' is-struct='yes' visibility='default' id='b18fe44a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='circuits' type-id='e7f43f76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stack_maps' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stack_maps_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__2' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f76'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='236817d0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='760dad3e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__1' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f75'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='c91b6a47' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='gate_error_code' type-id='a41b364a' id='32babd5e'/>
    <typedef-decl name='gate_function' type-id='95f4497f' id='f0b9dec4'/>
    <typedef-decl name='gate_host_fn' type-id='4fc6498d' id='66623d23'/>
    <typedef-decl name='gate_jit' type-id='7e75f672' id='d7c9a2bf'/>
    <typedef-decl name='gate_source_part' type-id='ca62174f' id='933cbc63'/>
    <typedef-decl name='gate_type_kind' type-id='dc9effcb' id='8824796f'/>
    <typedef-decl name='gate_unit' type-id='9f7d2466' id='95afa342'/>
    <typedef-decl name='hook_vec' type-id='76d8a233' id='36f75f66'/>
    <pointer-type-def type-id='429f2c59' size-in-bits='64' id='4fc6498d'/>
    <pointer-type-def type-id='36094fd2' size-in-bits='64' id='236817d0'/>
    <qualified-type-def type-id='784ac2ab' const='yes' id='3b4e61f2'/>
    <pointer-type-def type-id='3b4e61f2' size-in-bits='64' id='34640708'/>
    <qualified-type-def type-id='9c313c2d' const='yes' id='c3b7ba7d'/>
    <pointer-type-def type-id='c3b7ba7d' size-in-bits='64' id='713a56f5'/>
    <pointer-type-def type-id='f1d87ec8' size-in-bits='64' id='760dad3e'/>
    <pointer-type-def type-id='f0b9dec4' size-in-bits='64' id='37eb7667'/>
    <pointer-type-def type-id='d7c9a2bf' size-in-bits='64' id='d1cd3850'/>
    <pointer-type-def type-id='83834d00' size-in-bits='64' id='9f7d2466'/>
    <pointer-type-def type-id='faa9d992' size-in-bits='64' id='c6bce740'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='555dba2f' size-in-bits='64' id='821834d7'/>
    <pointer-type-def type-id='821834d7' size-in-bits='64' id='c91b6a47'/>
    <pointer-type-def type-id='ee076206' size-in-bits='64' id='953b12f8'/>
    <class-decl name='arena' is-struct='yes' visibility='default' is-declaration-only='yes' id='ad6c4611'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a2'/>
    <class-decl name='gate_unit_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='83834d00'/>
    <function-decl name='gate_jit_new' mangled-name='gate_jit_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_new@@GATE_0.1'>
      <return type-id='d1cd3850'/>
    </function-decl>
    <function-decl name='gate_jit_free' mangled-name='gate_jit_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_free@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_jit_error' mangled-name='gate_jit_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_error@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_jit_error_code' mangled-name='gate_jit_error_code' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_error_code@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <return type-id='32babd5e'/>
    </function-decl>
    <function-decl name='gate_jit_clear_error' mangled-name='gate_jit_clear_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_clear_error@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_jit_set_process_symbols' mangled-name='gate_jit_set_process_symbols' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_set_process_symbols@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_set_gdb' mangled-name='gate_jit_set_gdb' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_set_gdb@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_set_perf' mangled-name='gate_jit_set_perf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_set_perf@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_define' mangled-name='gate_jit_define' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_define@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_define_callback' mangled-name='gate_jit_define_callback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_define_callback@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='66623d23'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='287084fe'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_undefine' mangled-name='gate_jit_undefine' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_undefine@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_add' mangled-name='gate_jit_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_add@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5fe64b8b'/>
      <return type-id='95afa342'/>
    </function-decl>
    <function-decl name='gate_jit_add_object' mangled-name='gate_jit_add_object' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_add_object@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95afa342'/>
    </function-decl>
    <function-decl name='gate_jit_remove' mangled-name='gate_jit_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_remove@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='95afa342'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_has' mangled-name='gate_jit_has' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_has@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_jit_lookup' mangled-name='gate_jit_lookup' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_lookup@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='gate_jit_symbol_size' mangled-name='gate_jit_symbol_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_symbol_size@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_jit_circuit_count' mangled-name='gate_jit_circuit_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_circuit_count@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='95afa342'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_jit_circuit_name' mangled-name='gate_jit_circuit_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_circuit_name@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='95afa342'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_jit_circuit_engine' mangled-name='gate_jit_circuit_engine' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_circuit_engine@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='95afa342'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='db52af96'/>
    </function-decl>
    <function-decl name='gate_jit_circuit_fallback' mangled-name='gate_jit_circuit_fallback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_circuit_fallback@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='95afa342'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_engine_name' mangled-name='gate_engine_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_engine_name@@GATE_0.1'>
      <parameter type-id='db52af96'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_jit_stack_maps' mangled-name='gate_jit_stack_maps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_stack_maps@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='95afa342'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='gate_jit_stack_maps_size' mangled-name='gate_jit_stack_maps_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_stack_maps_size@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='95afa342'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_jit_unit_at' mangled-name='gate_jit_unit_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_unit_at@@GATE_0.2'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95afa342'/>
    </function-decl>
    <function-decl name='gate_jit_circuit_at' mangled-name='gate_jit_circuit_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_circuit_at@@GATE_0.2'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_jit_source_file_at' mangled-name='gate_jit_source_file_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_source_file_at@@GATE_0.2'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_jit_source_at' mangled-name='gate_jit_source_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_source_at@@GATE_0.2'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='933cbc63'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_jit_function' mangled-name='gate_jit_function' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_function@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <return type-id='37eb7667'/>
    </function-decl>
    <function-decl name='gate_jit_function_as' mangled-name='gate_jit_function_as' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_jit_function_as@@GATE_0.1'>
      <parameter type-id='d1cd3850'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='37eb7667'/>
    </function-decl>
    <function-decl name='gate_function_free' mangled-name='gate_function_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_free@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_function_call' mangled-name='gate_function_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_call@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <parameter type-id='713a56f5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_trap_name' mangled-name='gate_trap_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_trap_name@@GATE_0.1'>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_function_name' mangled-name='gate_function_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_name@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_function_address' mangled-name='gate_function_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_address@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='gate_function_is_variadic' mangled-name='gate_function_is_variadic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_is_variadic@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_function_param_count' mangled-name='gate_function_param_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_param_count@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_function_param_kind' mangled-name='gate_function_param_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_param_kind@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='8824796f'/>
    </function-decl>
    <function-decl name='gate_function_param_bits' mangled-name='gate_function_param_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_param_bits@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_function_param_flags' mangled-name='gate_function_param_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_param_flags@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_function_param_words' mangled-name='gate_function_param_words' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_param_words@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_function_result_kind' mangled-name='gate_function_result_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_result_kind@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='8824796f'/>
    </function-decl>
    <function-decl name='gate_function_result_bits' mangled-name='gate_function_result_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_result_bits@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_function_result_flags' mangled-name='gate_function_result_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_result_flags@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_function_result_words' mangled-name='gate_function_result_words' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_function_result_words@@GATE_0.1'>
      <parameter type-id='37eb7667'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <class-decl name='native_signature' is-struct='yes' visibility='default' is-declaration-only='yes' id='784ac2ab'/>
    <class-decl name='jit_entry' is-struct='yes' visibility='default' is-declaration-only='yes' id='6cdb5b5b'/>
    <class-decl name='jit_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='9113f277'/>
    <function-type size-in-bits='64' id='429f2c59'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='37eb7667'/>
      <parameter type-id='713a56f5'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='ee076206'>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='literal.c' language='LANG_C11'>
    <enum-decl name='gate_literal_kind' id='bd1af02a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_LITERAL_INVALID' value='0'/>
      <enumerator name='GATE_LITERAL_NUMBER' value='1'/>
      <enumerator name='GATE_LITERAL_STRING' value='2'/>
      <enumerator name='GATE_LITERAL_BIGINT' value='3'/>
      <enumerator name='GATE_LITERAL_LIST' value='4'/>
    </enum-decl>
    <typedef-decl name='gate_literal' type-id='b1290afd' id='49e47543'/>
    <typedef-decl name='gate_literal_kind' type-id='bd1af02a' id='883b4646'/>
    <qualified-type-def type-id='49e47543' const='yes' id='b31e7013'/>
    <pointer-type-def type-id='b31e7013' size-in-bits='64' id='31eaa9bb'/>
    <pointer-type-def type-id='0b88cbfd' size-in-bits='64' id='b1290afd'/>
    <class-decl name='gate_literal_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='0b88cbfd'/>
    <function-decl name='gate_literal_number_bits' mangled-name='gate_literal_number_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_number_bits@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='49e47543'/>
    </function-decl>
    <function-decl name='gate_literal_number' mangled-name='gate_literal_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_number@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='49e47543'/>
    </function-decl>
    <function-decl name='gate_literal_string' mangled-name='gate_literal_string' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_string@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='49e47543'/>
    </function-decl>
    <function-decl name='gate_literal_bigint' mangled-name='gate_literal_bigint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_bigint@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='49e47543'/>
    </function-decl>
    <function-decl name='gate_literal_list' mangled-name='gate_literal_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_list@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='31eaa9bb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='49e47543'/>
    </function-decl>
    <function-decl name='gate_module_literal_count' mangled-name='gate_module_literal_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_literal_count@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_module_literal' mangled-name='gate_module_literal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_literal@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='49e47543'/>
    </function-decl>
    <function-decl name='gate_literal_index' mangled-name='gate_literal_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_index@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='49e47543'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_literal_get_kind' mangled-name='gate_literal_get_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_get_kind@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='49e47543'/>
      <return type-id='883b4646'/>
    </function-decl>
    <function-decl name='gate_literal_size' mangled-name='gate_literal_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_size@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='49e47543'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_literal_bytes' mangled-name='gate_literal_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_bytes@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='49e47543'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='gate_literal_item' mangled-name='gate_literal_item' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_literal_item@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='49e47543'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='49e47543'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='memory.c' language='LANG_C11'>
    <enum-decl name='gate_ordering' id='163660b8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_ORDERING_NONE' value='0'/>
      <enumerator name='GATE_ORDERING_RELAXED' value='1'/>
      <enumerator name='GATE_ORDERING_ACQUIRE' value='2'/>
      <enumerator name='GATE_ORDERING_RELEASE' value='3'/>
      <enumerator name='GATE_ORDERING_ACQ_REL' value='4'/>
      <enumerator name='GATE_ORDERING_SEQ_CST' value='5'/>
    </enum-decl>
    <enum-decl name='gate_rmw' id='b710049a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_RMW_XCHG' value='0'/>
      <enumerator name='GATE_RMW_ADD' value='1'/>
      <enumerator name='GATE_RMW_SUB' value='2'/>
      <enumerator name='GATE_RMW_AND' value='3'/>
      <enumerator name='GATE_RMW_NAND' value='4'/>
      <enumerator name='GATE_RMW_OR' value='5'/>
      <enumerator name='GATE_RMW_XOR' value='6'/>
      <enumerator name='GATE_RMW_SMIN' value='7'/>
      <enumerator name='GATE_RMW_SMAX' value='8'/>
      <enumerator name='GATE_RMW_UMIN' value='9'/>
      <enumerator name='GATE_RMW_UMAX' value='10'/>
    </enum-decl>
    <typedef-decl name='gate_ordering' type-id='163660b8' id='010d8b44'/>
    <typedef-decl name='gate_region' type-id='5bd75564' id='a3a3a010'/>
    <typedef-decl name='gate_rmw' type-id='b710049a' id='7214a856'/>
    <pointer-type-def type-id='11a7e9ae' size-in-bits='64' id='5bd75564'/>
    <class-decl name='gate_access_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='92d94671'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c24761a1'/>
    <class-decl name='gate_region_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='11a7e9ae'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a3'/>
    <function-decl name='gate_region_get' mangled-name='gate_region_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_region_get@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='a3a3a010'/>
    </function-decl>
    <function-decl name='gate_access_plain' mangled-name='gate_access_plain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_plain@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_access_with_alignment' mangled-name='gate_access_with_alignment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_with_alignment@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='8f92235e'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_access_with_volatile' mangled-name='gate_access_with_volatile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_with_volatile@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='c894953d'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_access_with_ordering' mangled-name='gate_access_with_ordering' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_with_ordering@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='010d8b44'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_access_with_invariant' mangled-name='gate_access_with_invariant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_with_invariant@@GATE_0.2'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='c894953d'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_access_with_region' mangled-name='gate_access_with_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_with_region@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='a3a3a010'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_access_with_trap' mangled-name='gate_access_with_trap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_with_trap@@GATE_0.2'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='8f92235e'/>
      <return type-id='e96ce756'/>
    </function-decl>
    <function-decl name='gate_access_trap' mangled-name='gate_access_trap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_trap@@GATE_0.2'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_access_alignment' mangled-name='gate_access_alignment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_alignment@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_access_is_volatile' mangled-name='gate_access_is_volatile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_is_volatile@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_access_ordering' mangled-name='gate_access_ordering' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_ordering@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <return type-id='010d8b44'/>
    </function-decl>
    <function-decl name='gate_access_may_alias' mangled-name='gate_access_may_alias' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_may_alias@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='e96ce756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_slot' mangled-name='gate_slot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_slot@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_alloca' mangled-name='gate_alloca' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_alloca@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_element' mangled-name='gate_element' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_element@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_field' mangled-name='gate_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_field@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_load' mangled-name='gate_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_load@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_store' mangled-name='gate_store' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_store@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_load_at' mangled-name='gate_load_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_load_at@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_store_at' mangled-name='gate_store_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_store_at@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_atomic_rmw' mangled-name='gate_atomic_rmw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_atomic_rmw@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='7214a856'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_cmpxchg' mangled-name='gate_cmpxchg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_cmpxchg@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_masked_load' mangled-name='gate_masked_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_masked_load@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_masked_store' mangled-name='gate_masked_store' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_masked_store@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_gather' mangled-name='gate_gather' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_gather@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_scatter' mangled-name='gate_scatter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_scatter@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_memcpy' mangled-name='gate_memcpy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_memcpy@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_memmove' mangled-name='gate_memmove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_memmove@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_memset' mangled-name='gate_memset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_memset@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_memcpy_at' mangled-name='gate_memcpy_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_memcpy_at@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_memmove_at' mangled-name='gate_memmove_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_memmove_at@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_memset_at' mangled-name='gate_memset_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_memset_at@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <parameter type-id='e96ce756'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_fence' mangled-name='gate_fence' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_fence@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='010d8b44'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_prefetch' mangled-name='gate_prefetch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_prefetch@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='module.c' language='LANG_C11'>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dd2'/>
    <function-decl name='gate_version' mangled-name='gate_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_version@@GATE_0.1'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_module_new' mangled-name='gate_module_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_new@@GATE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='e3a390fb'/>
    </function-decl>
    <function-decl name='gate_module_free' mangled-name='gate_module_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_free@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_module_error' mangled-name='gate_module_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_error@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_module_error_code' mangled-name='gate_module_error_code' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_error_code@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='32babd5e'/>
    </function-decl>
    <function-decl name='gate_module_warnings' mangled-name='gate_module_warnings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_warnings@@GATE_0.2'>
      <parameter type-id='e3a390fb'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_module_clear_error' mangled-name='gate_module_clear_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_clear_error@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_module_name' mangled-name='gate_module_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_name@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_module_target' mangled-name='gate_module_target' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_target@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_module_set_folding' mangled-name='gate_module_set_folding' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_set_folding@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_set_trap_handler' mangled-name='gate_module_set_trap_handler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_set_trap_handler@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_verify' mangled-name='gate_module_verify' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_verify@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='optimize.c' language='LANG_C11'>
    <enum-decl name='gate_pass' id='f8362c91'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_PASS_FOLD' value='1'/>
      <enumerator name='GATE_PASS_CONTROL' value='2'/>
      <enumerator name='GATE_PASS_DEAD' value='3'/>
      <enumerator name='GATE_PASS_NUMBER' value='4'/>
      <enumerator name='GATE_PASS_PROMOTE' value='5'/>
      <enumerator name='GATE_PASS_FORWARD' value='6'/>
      <enumerator name='GATE_PASS_CHECKS' value='7'/>
      <enumerator name='GATE_PASS_INLINE' value='8'/>
    </enum-decl>
    <typedef-decl name='gate_pass' type-id='f8362c91' id='360157d5'/>
    <function-decl name='gate_module_optimize' mangled-name='gate_module_optimize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_optimize@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_circuit_optimize' mangled-name='gate_circuit_optimize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_optimize@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_run_pass' mangled-name='gate_module_run_pass' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_run_pass@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='360157d5'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_circuit_run_pass' mangled-name='gate_circuit_run_pass' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_run_pass@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='360157d5'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='options.c' language='LANG_C11'>
    <function-decl name='gate_options_new' mangled-name='gate_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_new@@GATE_0.1'>
      <return type-id='5fe64b8b'/>
    </function-decl>
    <function-decl name='gate_options_free' mangled-name='gate_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_free@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_options_error' mangled-name='gate_options_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_error@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_options_clear_error' mangled-name='gate_options_clear_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_clear_error@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_options_set_level' mangled-name='gate_options_set_level' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_level@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_output' mangled-name='gate_options_set_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_output@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='105d8471'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_engine' mangled-name='gate_options_set_engine' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_engine@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='db52af96'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_threads' mangled-name='gate_options_set_threads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_threads@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_debug' mangled-name='gate_options_set_debug' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_debug@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_pic' mangled-name='gate_options_set_pic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_pic@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_stack_maps' mangled-name='gate_options_set_stack_maps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_stack_maps@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_llvm_passes' mangled-name='gate_options_set_llvm_passes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_llvm_passes@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_fallback' mangled-name='gate_options_set_fallback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_fallback@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_consuming' mangled-name='gate_options_set_consuming' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_consuming@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_backtraces' mangled-name='gate_options_set_backtraces' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_backtraces@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_stack_check' mangled-name='gate_options_set_stack_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_stack_check@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_interruption' mangled-name='gate_options_set_interruption' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_interruption@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_cpu' mangled-name='gate_options_set_cpu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_cpu@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_features' mangled-name='gate_options_set_features' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_features@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_add_root' mangled-name='gate_options_add_root' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_add_root@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_progress' mangled-name='gate_options_set_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_progress@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='e2ee92bc'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='287084fe'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_timing' mangled-name='gate_options_set_timing' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_timing@@GATE_0.1'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='1e641d78'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='287084fe'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_print_after' mangled-name='gate_options_set_print_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_print_after@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='2ee862df'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='287084fe'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_verify_each' mangled-name='gate_options_set_verify_each' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_verify_each@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_options_set_cancelled' mangled-name='gate_options_set_cancelled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_options_set_cancelled@@GATE_0.2'>
      <parameter type-id='5fe64b8b'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='raw.c' language='LANG_C11'>
    <class-decl name='gate_access_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='92d94672'/>
    <class-decl name='gate_constant_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='574c8f35'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c24761a2'/>
    <class-decl name='gate_stub_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='ea293b9f'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dd3'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a4'/>
    <function-decl name='gate_circuit_entry' mangled-name='gate_circuit_entry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_entry@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_circuit_depend_entry' mangled-name='gate_circuit_depend_entry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_depend_entry@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_placeholder' mangled-name='gate_placeholder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_placeholder@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_new_with' mangled-name='gate_ref_new_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_new_with@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d9d53062'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_new' mangled-name='gate_ref_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_new@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d9d53062'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_immediate' mangled-name='gate_ref_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_immediate@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_type_immediate' mangled-name='gate_type_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_immediate@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_constant_immediate' mangled-name='gate_constant_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_constant_immediate@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='15eb2598'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_symbol_immediate' mangled-name='gate_symbol_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_immediate@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_access_immediate' mangled-name='gate_access_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_access_immediate@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e96ce756'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_stub_immediate' mangled-name='gate_stub_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_immediate@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='source.c' language='LANG_C11'>
    <typedef-decl name='gate_scope' type-id='d5579146' id='7afbab38'/>
    <pointer-type-def type-id='96101260' size-in-bits='64' id='d5579146'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c24761a3'/>
    <class-decl name='gate_scope_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='96101260'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dd4'/>
    <class-decl name='gate_var_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='0fd1bbb0'/>
    <function-decl name='gate_source_set' mangled-name='gate_source_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_source_set@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_source_set_range' mangled-name='gate_source_set_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_source_set_range@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_source_file' mangled-name='gate_ref_source_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_source_file@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_ref_source' mangled-name='gate_ref_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_source@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='933cbc63'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_scope_begin' mangled-name='gate_scope_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_scope_begin@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='7afbab38'/>
    </function-decl>
    <function-decl name='gate_scope_end' mangled-name='gate_scope_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_scope_end@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_scope_resume' mangled-name='gate_scope_resume' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_scope_resume@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='7afbab38'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_scope' mangled-name='gate_ref_scope' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_scope@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='7afbab38'/>
    </function-decl>
    <function-decl name='gate_scope_parent' mangled-name='gate_scope_parent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_scope_parent@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='7afbab38'/>
      <return type-id='7afbab38'/>
    </function-decl>
    <function-decl name='gate_var_declare' mangled-name='gate_var_declare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_var_declare@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d2e5972d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_set_name' mangled-name='gate_ref_set_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_set_name@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_name' mangled-name='gate_ref_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_name@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_param_set_name' mangled-name='gate_param_set_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_param_set_name@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_param_name' mangled-name='gate_param_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_param_name@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_symbol_set_attribute' mangled-name='gate_symbol_set_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_set_attribute@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_symbol_attribute' mangled-name='gate_symbol_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_attribute@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_symbol_attribute_key' mangled-name='gate_symbol_attribute_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_attribute_key@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_param_set_attribute' mangled-name='gate_param_set_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_param_set_attribute@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_param_attribute' mangled-name='gate_param_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_param_attribute@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_param_attribute_key' mangled-name='gate_param_attribute_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_param_attribute_key@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_ref_set_attribute' mangled-name='gate_ref_set_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_set_attribute@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_ref_attribute' mangled-name='gate_ref_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_attribute@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_ref_attribute_key' mangled-name='gate_ref_attribute_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_attribute_key@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_var_set_attribute' mangled-name='gate_var_set_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_var_set_attribute@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='d2e5972d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_declared_count' mangled-name='gate_declared_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_declared_count@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_declared_name' mangled-name='gate_declared_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_declared_name@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_declared_attribute' mangled-name='gate_declared_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_declared_attribute@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_declared_attribute_key' mangled-name='gate_declared_attribute_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_declared_attribute_key@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='symbol.c' language='LANG_C11'>
    <enum-decl name='gate_linkage' id='556d4093'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_LINKAGE_EXPORT' value='0'/>
      <enumerator name='GATE_LINKAGE_HIDDEN' value='1'/>
      <enumerator name='GATE_LINKAGE_INTERNAL' value='2'/>
      <enumerator name='GATE_LINKAGE_WEAK' value='3'/>
    </enum-decl>
    <enum-decl name='gate_symbol_kind' id='d8a7de37'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_SYMBOL_INVALID' value='0'/>
      <enumerator name='GATE_SYMBOL_CIRCUIT' value='1'/>
      <enumerator name='GATE_SYMBOL_GLOBAL' value='2'/>
      <enumerator name='GATE_SYMBOL_IMPORT' value='3'/>
      <enumerator name='GATE_SYMBOL_ALIAS' value='4'/>
    </enum-decl>
    <typedef-decl name='gate_linkage' type-id='556d4093' id='8462372f'/>
    <typedef-decl name='gate_symbol_kind' type-id='d8a7de37' id='e7edae03'/>
    <class-decl name='gate_constant_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='574c8f36'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dd5'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a5'/>
    <function-decl name='gate_circuit_new' mangled-name='gate_circuit_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_new@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='430b0224'/>
    </function-decl>
    <function-decl name='gate_circuit_new_unique' mangled-name='gate_circuit_new_unique' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_new_unique@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='430b0224'/>
    </function-decl>
    <function-decl name='gate_circuit_module' mangled-name='gate_circuit_module' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_module@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='e3a390fb'/>
    </function-decl>
    <function-decl name='gate_circuit_symbol' mangled-name='gate_circuit_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_symbol@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_global_new' mangled-name='gate_global_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_global_new@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_global_new_unique' mangled-name='gate_global_new_unique' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_global_new_unique@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_global_find_or_new' mangled-name='gate_global_find_or_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_global_find_or_new@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_global_set_initializer' mangled-name='gate_global_set_initializer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_global_set_initializer@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='15eb2598'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_global_initializer' mangled-name='gate_global_initializer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_global_initializer@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='15eb2598'/>
    </function-decl>
    <function-decl name='gate_import' mangled-name='gate_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_import@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_alias_new' mangled-name='gate_alias_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_alias_new@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='9da381c4'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_module_add_constructor' mangled-name='gate_module_add_constructor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_add_constructor@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_add_destructor' mangled-name='gate_module_add_destructor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_add_destructor@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_find_symbol' mangled-name='gate_module_find_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_find_symbol@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_module_first_symbol' mangled-name='gate_module_first_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_first_symbol@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_symbol_next' mangled-name='gate_symbol_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_next@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_symbol_move_before' mangled-name='gate_symbol_move_before' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_move_before@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_symbol_move_after' mangled-name='gate_symbol_move_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_move_after@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_symbol_get_kind' mangled-name='gate_symbol_get_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_get_kind@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='e7edae03'/>
    </function-decl>
    <function-decl name='gate_symbol_name' mangled-name='gate_symbol_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_name@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_symbol_given_name' mangled-name='gate_symbol_given_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_given_name@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_symbol_type' mangled-name='gate_symbol_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_type@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_symbol_circuit' mangled-name='gate_symbol_circuit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_circuit@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='430b0224'/>
    </function-decl>
    <function-decl name='gate_symbol_linkage' mangled-name='gate_symbol_linkage' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_linkage@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='8462372f'/>
    </function-decl>
    <function-decl name='gate_symbol_set_linkage' mangled-name='gate_symbol_set_linkage' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_set_linkage@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='8462372f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_symbol_flags' mangled-name='gate_symbol_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_flags@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_symbol_set_flags' mangled-name='gate_symbol_set_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_set_flags@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_symbol_set_alignment' mangled-name='gate_symbol_set_alignment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_symbol_set_alignment@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='text.c' language='LANG_C11'>
    <enum-decl name='gate_view' id='e0652159'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_VIEW_GATES' value='0'/>
      <enumerator name='GATE_VIEW_BLOCKS' value='1'/>
    </enum-decl>
    <typedef-decl name='gate_view' type-id='e0652159' id='e29c5705'/>
    <function-decl name='gate_module_parse' mangled-name='gate_module_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_parse@@GATE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='e3a390fb'/>
    </function-decl>
    <function-decl name='gate_module_parse_file' mangled-name='gate_module_parse_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_parse_file@@GATE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='e3a390fb'/>
    </function-decl>
    <function-decl name='gate_module_text' mangled-name='gate_module_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_text@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_circuit_text' mangled-name='gate_circuit_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_text@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_module_dot' mangled-name='gate_module_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_dot@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e29c5705'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_circuit_dot' mangled-name='gate_circuit_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_dot@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='e29c5705'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_module_write_text' mangled-name='gate_module_write_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_write_text@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_write_dot' mangled-name='gate_module_write_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_write_dot@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e29c5705'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_write_header' mangled-name='gate_module_write_header' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_write_header@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='type.c' language='LANG_C11'>
    <enum-decl name='gate_convention' id='0a1350af'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_CONVENTION_C' value='0'/>
      <enumerator name='GATE_CONVENTION_FAST' value='1'/>
      <enumerator name='GATE_CONVENTION_HANDLER' value='2'/>
      <enumerator name='GATE_CONVENTION_TAIL' value='3'/>
    </enum-decl>
    <typedef-decl name='gate_convention' type-id='0a1350af' id='e8308fc3'/>
    <qualified-type-def type-id='f62ddc54' const='yes' id='ea422ba4'/>
    <pointer-type-def type-id='ea422ba4' size-in-bits='64' id='542a908a'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a6'/>
    <function-decl name='gate_type_void' mangled-name='gate_type_void' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_void@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_f32' mangled-name='gate_type_f32' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_f32@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_f64' mangled-name='gate_type_f64' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_f64@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_ptr' mangled-name='gate_type_ptr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_ptr@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_tagged' mangled-name='gate_type_tagged' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_tagged@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_int' mangled-name='gate_type_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_int@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='8f92235e'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_intptr' mangled-name='gate_type_intptr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_intptr@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_vector' mangled-name='gate_type_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_vector@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='8f92235e'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_array' mangled-name='gate_type_array' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_array@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_struct' mangled-name='gate_type_struct' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_struct@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='542a908a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_packed_struct' mangled-name='gate_type_packed_struct' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_packed_struct@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='542a908a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_function' mangled-name='gate_type_function' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_function@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='542a908a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_signature_with_convention' mangled-name='gate_signature_with_convention' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_with_convention@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='e8308fc3'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_signature_with_flags' mangled-name='gate_signature_with_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_with_flags@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_signature_with_fixed' mangled-name='gate_signature_with_fixed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_with_fixed@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_signature_with_param' mangled-name='gate_signature_with_param' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_with_param@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_signature_with_pointee' mangled-name='gate_signature_with_pointee' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_with_pointee@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_signature_with_result' mangled-name='gate_signature_with_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_with_result@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_get_kind' mangled-name='gate_type_get_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_get_kind@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='8824796f'/>
    </function-decl>
    <function-decl name='gate_type_bits' mangled-name='gate_type_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_bits@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_type_size' mangled-name='gate_type_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_size@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_type_alignment' mangled-name='gate_type_alignment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_alignment@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_type_count' mangled-name='gate_type_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_count@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_type_member' mangled-name='gate_type_member' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_member@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_type_offset' mangled-name='gate_type_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_offset@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_type_name' mangled-name='gate_type_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_type_name@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_signature_result' mangled-name='gate_signature_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_result@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_signature_convention' mangled-name='gate_signature_convention' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_convention@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='e8308fc3'/>
    </function-decl>
    <function-decl name='gate_signature_flags' mangled-name='gate_signature_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_flags@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_signature_param_flags' mangled-name='gate_signature_param_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_param_flags@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_signature_result_flags' mangled-name='gate_signature_result_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_signature_result_flags@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='vm.c' language='LANG_C11'>
    <enum-decl name='gate_stub_kind' id='8857838f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_STUB_INVALID' value='0'/>
      <enumerator name='GATE_STUB_RUNTIME' value='1'/>
      <enumerator name='GATE_STUB_NO_GC' value='2'/>
      <enumerator name='GATE_STUB_CIRCUIT' value='3'/>
    </enum-decl>
    <typedef-decl name='gate_stub_kind' type-id='8857838f' id='de400ed3'/>
    <qualified-type-def type-id='a3a3a010' const='yes' id='0082bea0'/>
    <pointer-type-def type-id='0082bea0' size-in-bits='64' id='57d1f33e'/>
    <class-decl name='gate_label_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='ce18fbbf'/>
    <class-decl name='gate_ref_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='c24761a4'/>
    <class-decl name='gate_region_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='11a7e9af'/>
    <class-decl name='gate_stub_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='ea293ba0'/>
    <class-decl name='gate_symbol_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='e35d0dd6'/>
    <class-decl name='gate_type_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='2522a6a7'/>
    <class-decl name='gate_var_handle' is-struct='yes' visibility='default' is-declaration-only='yes' id='0fd1bbb1'/>
    <function-decl name='gate_module_set_glue_layout' mangled-name='gate_module_set_glue_layout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_set_glue_layout@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_set_empty_value' mangled-name='gate_module_set_empty_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_set_empty_value@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_set_address_mask' mangled-name='gate_module_set_address_mask' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_set_address_mask@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_set_deoptimizer' mangled-name='gate_module_set_deoptimizer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_set_deoptimizer@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_set_invalidation_flag' mangled-name='gate_module_set_invalidation_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_set_invalidation_flag@@GATE_0.2'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='4ab6e2d8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_kind_new' mangled-name='gate_kind_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_kind_new@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_module_find_kind' mangled-name='gate_module_find_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_find_kind@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_stub_new' mangled-name='gate_stub_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_new@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='de400ed3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='5349ce28'/>
    </function-decl>
    <function-decl name='gate_stub_set_regions' mangled-name='gate_stub_set_regions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_set_regions@@GATE_0.2'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='57d1f33e'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_module_find_stub' mangled-name='gate_module_find_stub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_find_stub@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='5349ce28'/>
    </function-decl>
    <function-decl name='gate_module_stub_count' mangled-name='gate_module_stub_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_stub_count@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='gate_module_stub' mangled-name='gate_module_stub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_module_stub@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='5349ce28'/>
    </function-decl>
    <function-decl name='gate_stub_name' mangled-name='gate_stub_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_name@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='gate_stub_get_kind' mangled-name='gate_stub_get_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_get_kind@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <return type-id='de400ed3'/>
    </function-decl>
    <function-decl name='gate_stub_index' mangled-name='gate_stub_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_index@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_stub_signature' mangled-name='gate_stub_signature' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_signature@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <return type-id='f62ddc54'/>
    </function-decl>
    <function-decl name='gate_stub_symbol' mangled-name='gate_stub_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_stub_symbol@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='5349ce28'/>
      <return type-id='4ab6e2d8'/>
    </function-decl>
    <function-decl name='gate_circuit_set_glue' mangled-name='gate_circuit_set_glue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_set_glue@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_circuit_set_frame_kind' mangled-name='gate_circuit_set_frame_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_set_frame_kind@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_circuit_set_entry' mangled-name='gate_circuit_set_entry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_set_entry@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='c894953d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_call_stub' mangled-name='gate_call_stub' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_call_stub@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='5349ce28'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_set_site' mangled-name='gate_ref_set_site' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_set_site@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_tail_call_limit' mangled-name='gate_tail_call_limit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_tail_call_limit@@GATE_0.1'>
      <parameter type-id='e3a390fb'/>
      <parameter type-id='e8308fc3'/>
      <parameter type-id='f62ddc54'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_frame_state' mangled-name='gate_frame_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_state@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_virtual_object' mangled-name='gate_virtual_object' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_virtual_object@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_ref_set_state' mangled-name='gate_ref_set_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_ref_set_state@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_circuit_enter_at' mangled-name='gate_circuit_enter_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_circuit_enter_at@@GATE_0.2'>
      <parameter type-id='430b0224'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='93286401'/>
      <parameter type-id='24cf50c1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='430b0224'/>
    </function-decl>
    <function-decl name='gate_is_kind' mangled-name='gate_is_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_is_kind@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_declare_kinds' mangled-name='gate_declare_kinds' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_declare_kinds@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <parameter type-id='8f92235e'/>
      <return type-id='93286401'/>
    </function-decl>
    <function-decl name='gate_throw' mangled-name='gate_throw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_throw@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='93286401'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_begin_catch' mangled-name='gate_begin_catch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_begin_catch@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <parameter type-id='e18fed4a'/>
      <parameter type-id='d2e5972d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_end_catch' mangled-name='gate_end_catch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_end_catch@@GATE_0.1'>
      <parameter type-id='430b0224'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='debugger.c' language='LANG_C11'>
    <class-decl name='gdb_descriptor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6b31448c'/>
    <var-decl name='__jit_debug_descriptor' type-id='6b31448c' mangled-name='__jit_debug_descriptor' visibility='default' elf-symbol-id='__jit_debug_descriptor@@GATE_0.2'/>
    <function-decl name='__jit_debug_register_code' mangled-name='__jit_debug_register_code' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='__jit_debug_register_code@@GATE_0.2'>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
