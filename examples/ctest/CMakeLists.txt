# The examples as a CMake project whose tests fail on any error finding. After `source set_env.sh`:
#     cmake -S examples/ctest -B build && cmake --build build && ctest --test-dir build

cmake_minimum_required(VERSION 3.14)
project(aclsim_examples C)

find_package(aclsim 0.1 REQUIRED)
enable_testing()
# Findings get their file and line from the debug information.
add_compile_options(-g)

add_executable(gather_v3 ../gather_v3.c)
target_link_libraries(gather_v3 PRIVATE aclsim::aclsim)
foreach(product Ascend910B Ascend950)
  aclsim_add_test(NAME gather_on_${product} COMMAND gather_v3 OPTIONS --soc ${product})
endforeach()

# This program returns 0; it is its finding that fails the test.
add_executable(missing_sync ../missing_sync.c)
target_link_libraries(missing_sync PRIVATE aclsim::aclsim)
aclsim_add_test(NAME missing_sync_is_caught COMMAND missing_sync)
set_tests_properties(missing_sync_is_caught PROPERTIES WILL_FAIL TRUE)
