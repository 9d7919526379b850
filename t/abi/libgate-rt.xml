<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libgate-rt.so.0'>
  <elf-function-symbols>
    <elf-symbol name='gate_frame_frame_pointer' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_get_state' version='GATE_RT_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_get_type' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_kind' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_site' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_stack_pointer' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_value' version='GATE_RT_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_frame_visit_roots' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_add_maps' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_free' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_new' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_pop_roots' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_push_roots' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_remove_maps' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_visit_frames' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='gate_walker_visit_roots' version='GATE_RT_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='visit.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <enum-decl name='gate_frame_type' id='781ad4ae'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='GATE_FRAME_LEAVE' value='1'/>
      <enumerator name='GATE_FRAME_MAPPED' value='2'/>
      <enumerator name='GATE_FRAME_ENTRY' value='3'/>
      <enumerator name='GATE_FRAME_STATE' value='4'/>
      <enumerator name='GATE_FRAME_HOST' value='5'/>
    </enum-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
    <typedef-decl name='gate_frame' type-id='4304cea4' id='1a03d2f9'/>
    <typedef-decl name='gate_frame_type' type-id='781ad4ae' id='9506d002'/>
    <typedef-decl name='gate_root_fn' type-id='d01fc71d' id='3d596789'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <qualified-type-def type-id='1a03d2f9' const='yes' id='315bba69'/>
    <pointer-type-def type-id='315bba69' size-in-bits='64' id='f6663779'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='af77af51' size-in-bits='64' id='d01fc71d'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='gate_frame_visit_roots' mangled-name='gate_frame_visit_roots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_visit_roots@@GATE_RT_0.1'>
      <parameter type-id='f6663779'/>
      <parameter type-id='3d596789'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_frame_get_state' mangled-name='gate_frame_get_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_get_state@@GATE_RT_0.2'>
      <parameter type-id='f6663779'/>
      <parameter type-id='90421557'/>
      <parameter type-id='90421557'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_frame_value' mangled-name='gate_frame_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_value@@GATE_RT_0.2'>
      <parameter type-id='f6663779'/>
      <parameter type-id='8f92235e'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='gate_frame_get_type' mangled-name='gate_frame_get_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_get_type@@GATE_RT_0.1'>
      <parameter type-id='f6663779'/>
      <return type-id='9506d002'/>
    </function-decl>
    <function-decl name='gate_frame_kind' mangled-name='gate_frame_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_kind@@GATE_RT_0.1'>
      <parameter type-id='f6663779'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_frame_site' mangled-name='gate_frame_site' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_site@@GATE_RT_0.1'>
      <parameter type-id='f6663779'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='gate_frame_stack_pointer' mangled-name='gate_frame_stack_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_stack_pointer@@GATE_RT_0.1'>
      <parameter type-id='f6663779'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='gate_frame_frame_pointer' mangled-name='gate_frame_frame_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_frame_frame_pointer@@GATE_RT_0.1'>
      <parameter type-id='f6663779'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <class-decl name='gate_frame' is-struct='yes' visibility='default' is-declaration-only='yes' id='4304cea4'/>
    <function-type size-in-bits='64' id='af77af51'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='walker.c' language='LANG_C11'>
    <typedef-decl name='gate_frame_fn' type-id='3996ed88' id='22422e36'/>
    <typedef-decl name='gate_walker' type-id='0946cb8d' id='c6e39b3e'/>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <pointer-type-def type-id='2f5fea16' size-in-bits='64' id='3996ed88'/>
    <qualified-type-def type-id='c6e39b3e' const='yes' id='3d7e45ae'/>
    <pointer-type-def type-id='3d7e45ae' size-in-bits='64' id='51c76ecc'/>
    <pointer-type-def type-id='c6e39b3e' size-in-bits='64' id='5269281d'/>
    <class-decl name='gate_walker' is-struct='yes' visibility='default' is-declaration-only='yes' id='0946cb8d'/>
    <function-decl name='gate_walker_new' mangled-name='gate_walker_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_new@@GATE_RT_0.1'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='5269281d'/>
    </function-decl>
    <function-decl name='gate_walker_free' mangled-name='gate_walker_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_free@@GATE_RT_0.1'>
      <parameter type-id='5269281d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='gate_walker_add_maps' mangled-name='gate_walker_add_maps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_add_maps@@GATE_RT_0.1'>
      <parameter type-id='5269281d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_walker_remove_maps' mangled-name='gate_walker_remove_maps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_remove_maps@@GATE_RT_0.1'>
      <parameter type-id='5269281d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_walker_visit_frames' mangled-name='gate_walker_visit_frames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_visit_frames@@GATE_RT_0.1'>
      <parameter type-id='51c76ecc'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='22422e36'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_walker_visit_roots' mangled-name='gate_walker_visit_roots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_visit_roots@@GATE_RT_0.1'>
      <parameter type-id='51c76ecc'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3d596789'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_walker_push_roots' mangled-name='gate_walker_push_roots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_push_roots@@GATE_RT_0.1'>
      <parameter type-id='51c76ecc'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='gate_walker_pop_roots' mangled-name='gate_walker_pop_roots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='gate_walker_pop_roots@@GATE_RT_0.1'>
      <parameter type-id='51c76ecc'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-type size-in-bits='64' id='2f5fea16'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f6663779'/>
      <return type-id='c894953d'/>
    </function-type>
  </abi-instr>
</abi-corpus>
