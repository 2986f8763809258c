// Preloaded into a program, this takes from every volume what SMB, NFS or exFAT may lack: locks,
// syncing, renaming without replacing, hard links, lasting inode numbers and fine timestamps.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>

namespace {

int fail_with(int error) {
  errno = error;
  return -1;
}

template <class Function>
Function* original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int fcntl(int descriptor, int command, ...) {
  if (command == F_OFD_SETLK || command == F_OFD_GETLK) return fail_with(ENOLCK);
  va_list arguments;
  va_start(arguments, command);
  void* argument = va_arg(arguments, void*);
  va_end(arguments);
  return original<int(int, int, ...)>("fcntl")(descriptor, command, argument);
}

int fsync(int /*descriptor*/) {
  return fail_with(ENOTSUP);
}

int renameat2(int /*from_folder*/, const char* /*from*/, int /*to_folder*/, const char* /*to*/,
              unsigned /*flags*/) noexcept {
  return fail_with(EINVAL);
}

int link(const char* /*from*/, const char* /*to*/) noexcept {
  return fail_with(EPERM);
}

int stat(const char* path, struct stat* status) noexcept {
  static std::atomic<ino_t> next_inode = 1;
  const int result = original<int(const char*, struct stat*)>("stat")(path, status);
  if (result == 0 && S_ISREG(status->st_mode)) {
    status->st_ino = next_inode++;
    status->st_mtim = {.tv_sec = status->st_mtim.tv_sec / 2 * 2, .tv_nsec = 0};
  }
  return result;
}

}  // extern "C"
   // NOLINTEND(readability-inconsistent-declaration-parameter-name)
