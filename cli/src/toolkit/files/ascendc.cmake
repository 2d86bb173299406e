# Builds for CANN include this file even where they have no kernel. aclsim compiles no device code.

get_filename_component(_ACLSIM_RUNTIME "${CMAKE_CURRENT_LIST_DIR}/../../lib64/libascendcl.so" ABSOLUTE)

# The target brings only the runtime, so a program that launches one of its kernels fails to link.
function(ascendc_library name)
  message(WARNING "aclsim runs no device kernels, so those of ${name} are not built")
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE "${_ACLSIM_RUNTIME}")
endfunction()

function(ascendc_fatbin_library name)
  message(FATAL_ERROR "aclsim runs no device kernels, so ${name} cannot be built")
endfunction()

# These only concern the kernels' compiler.
foreach(_aclsim_setting IN ITEMS compile_definitions compile_options include_directories)
  function(ascendc_${_aclsim_setting})
  endfunction()
endforeach()
