# find_package(aclsim) gives the library aclsim::aclsim, the command aclsim::cli and the function aclsim_add_test.

get_filename_component(_aclsim_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET aclsim::aclsim)
  add_library(aclsim::aclsim SHARED IMPORTED)
  set_target_properties(aclsim::aclsim PROPERTIES
    IMPORTED_LOCATION "${_aclsim_root}/lib64/libaclsim.so"
    IMPORTED_SONAME libaclsim.so
    INTERFACE_INCLUDE_DIRECTORIES
      "${_aclsim_root}/include;${_aclsim_root}/include/aclnn;${_aclsim_root}/include/aclnnop")

  add_executable(aclsim::cli IMPORTED)
  set_target_properties(aclsim::cli PROPERTIES IMPORTED_LOCATION "${_aclsim_root}/bin/aclsim")
endif()

unset(_aclsim_root)

# aclsim_add_test(NAME <name> COMMAND <target or program> [<argument>...] [OPTIONS <option of aclsim run>...])
function(aclsim_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 test "" NAME "COMMAND;OPTIONS")
  if(NOT DEFINED test_NAME OR NOT DEFINED test_COMMAND OR DEFINED test_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: aclsim_add_test(NAME <name> COMMAND <program> [<argument>...] [OPTIONS <option>...])")
  endif()
  list(GET test_COMMAND 0 program)
  list(REMOVE_AT test_COMMAND 0)
  if(TARGET "${program}")
    set(program "$<TARGET_FILE:${program}>")
  endif()
  add_test(NAME "${test_NAME}" COMMAND aclsim::cli run ${test_OPTIONS} -- "${program}" ${test_COMMAND})
endfunction()
