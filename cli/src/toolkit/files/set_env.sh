# Source this file to build and run against aclsim. It finds the toolkit from its own place, so the folder may move.

_aclsim_script() {
    if [ -n "${BASH_VERSION:-}" ]; then
        eval 'readlink -f -- "${BASH_SOURCE[0]}"'
    elif [ -n "${ZSH_VERSION:-}" ]; then
        readlink -f -- "$_aclsim_zero"
    else
        # A plain sh does not name the file that it is sourcing, but holds it open.
        readlink "/proc/$_aclsim_process"/fd/* | grep '/set_env\.sh$' | tail -n 1
    fi
}

_aclsim_prepend() {
    eval "_aclsim_rest=\${$1:-}"
    case "$_aclsim_rest" in
        "$2" | "$2":*) export "$1=$_aclsim_rest" ;;
        *) export "$1=$2${_aclsim_rest:+:$_aclsim_rest}" ;;
    esac
}

_aclsim_zero=$0
read -r _aclsim_process _aclsim_rest < /proc/self/stat
_aclsim_root=$(dirname -- "$(_aclsim_script)")
if [ ! -f "$_aclsim_root/lib64/libaclsim.so" ]; then
    echo "set_env.sh: cannot find lib64/libaclsim.so beside this file" >&2
    return 1
fi

for _aclsim_name in @ROOT_VARIABLES@; do
    export "$_aclsim_name=$_aclsim_root"
done
export ASCEND_OPP_PATH="$_aclsim_root/opp"
_aclsim_prepend PATH "$_aclsim_root/bin"
_aclsim_prepend LD_LIBRARY_PATH "$_aclsim_root/lib64"
_aclsim_prepend PKG_CONFIG_PATH "$_aclsim_root/lib64/pkgconfig"
_aclsim_prepend CMAKE_PREFIX_PATH "$_aclsim_root"

unset -f _aclsim_script _aclsim_prepend
unset _aclsim_zero _aclsim_process _aclsim_root _aclsim_name _aclsim_rest
