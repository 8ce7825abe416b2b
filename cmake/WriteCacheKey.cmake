# A script that writes to KEY a response file for lld, with a hash of PLUGIN.
# ThinLTO's cache watches lld's -mllvm options, but no plugin.
file(SHA1 "${PLUGIN}" hash)
file(CONFIGURE OUTPUT "${KEY}" CONTENT "-mllvm=-dlhybrid-cache-key=${hash}\n")
