// plugin_host COMMAND PLUGIN...: for each pair, runs the command, and loads, calls and unloads the plugin.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "aclnn/acl_meta.h"

int main(int count, char **words) {
    // A first finding, from before any plugin is there.
    aclDestroyScalar((aclScalar *)64);
    for (int at = 1; at + 1 < count; at += 2) {
        void *plugin = system(words[at]) == 0 ? dlopen(words[at + 1], RTLD_NOW) : NULL;
        if (!plugin) {
            return 3;
        }
        void (*work)(void) = (void (*)(void))dlsym(plugin, "work");
        work(); // the host's call
        dlclose(plugin);
    }
    return system("rm -f plugin.so");
}
