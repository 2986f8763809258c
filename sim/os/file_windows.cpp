// Windows' locks keep others from reading what they cover, so all of ours lie far beyond any file's
// end. Nor can it be asked who holds one, except by trying to lock. To keep two who only ask from
// seeing each other, asking takes only shared locks, and a holder always has an exclusive one:
//
//   an exclusive lock   exclusive on the byte
//   a shared lock       shared on the byte, and exclusive on a mark: a later byte of its own

#include <windows.h>

#include <sddl.h>

#include <algorithm>
#include <array>
#include <string>

#include "sim/os/file.hpp"

namespace kirkwood::os {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kWholeFileByte = std::uint64_t{1} << 60;
constexpr std::uint64_t kMarks = std::uint64_t{1} << 56;
constexpr int kQuotaExceeded = 1295;  ///< ERROR_DISK_QUOTA_EXCEEDED, which MinGW lacks.
constexpr int kMarkAttempts = 100;
constexpr std::size_t kMostBytesAtOnce = std::size_t{1} << 30;

std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

std::error_code error_unless(BOOL succeeded) {
  return succeeded != FALSE ? std::error_code() : last_error();
}

/// Others may read, write, rename and delete it meanwhile, as on Linux. A handle fits in 32 bits.
int open_handle(const fs::path& path, DWORD access, DWORD creation, DWORD flags = 0,
                SECURITY_ATTRIBUTES* security = nullptr) {
  constexpr DWORD kSharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return HandleToLong(
      CreateFileW(path.c_str(), access, kSharing, security, creation, flags, nullptr));
}

/// The user's security identifier, as text.
std::wstring user_sid() {
  struct {
    TOKEN_USER token;
    std::array<std::byte, SECURITY_MAX_SID_SIZE> sid;
  } user{};
  DWORD size = 0;
  wchar_t* text = nullptr;
  if (GetTokenInformation(GetCurrentProcessToken(), TokenUser, &user, sizeof user, &size) ==
          FALSE ||
      ConvertSidToStringSidW(user.token.User.Sid, &text) == FALSE) {
    return L"OW";  // whoever owns the file
  }
  std::wstring sid = text;
  LocalFree(text);
  return sid;
}

SECURITY_ATTRIBUTES* for_owner_alone() {
  static SECURITY_ATTRIBUTES attributes = [] {
    SECURITY_ATTRIBUTES made{.nLength = sizeof made};
    // Nothing inherited, and full access for the system and the user. The user is named, since
    // what is made under "Run as administrator" is owned by the administrators.
    const std::wstring access = L"D:P(A;;FA;;;SY)(A;;FA;;;" + user_sid() + L")";
    ConvertStringSecurityDescriptorToSecurityDescriptorW(access.c_str(), SDDL_REVISION_1,
                                                         &made.lpSecurityDescriptor, nullptr);
    return made;
  }();
  return &attributes;
}

std::uint64_t joined(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32U | low;
}

OVERLAPPED starting_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = offset >> 32U;
  return place;
}

LockResult lock_range(int handle, std::uint64_t first, std::uint64_t count, LockKind kind) {
  const DWORD flags =
      LOCKFILE_FAIL_IMMEDIATELY | (kind == LockKind::Exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  OVERLAPPED place = starting_at(first);
  if (LockFileEx(LongToHandle(handle), flags, 0, static_cast<DWORD>(count), count >> 32U, &place) !=
      FALSE) {
    return LockResult::Held;
  }
  return GetLastError() == ERROR_LOCK_VIOLATION ? LockResult::Busy : LockResult::Unavailable;
}

/// Takes a shared lock, and gives it straight back.
LockResult try_range(int handle, std::uint64_t first, std::uint64_t count) {
  const LockResult result = lock_range(handle, first, count, LockKind::Shared);
  if (OVERLAPPED place = starting_at(first); result == LockResult::Held) {
    UnlockFileEx(LongToHandle(handle), 0, static_cast<DWORD>(count), count >> 32U, &place);
  }
  return result;
}

/// From 2 to under `kMarks`. A process's handles are below 2^26, and multiples of 4.
std::uint64_t mark_of(int handle) {
  return (std::uint64_t{GetCurrentProcessId()} << 24U) + handle / 4;
}

}  // namespace

File::~File() {
  if (*this) CloseHandle(LongToHandle(handle_));
}

File File::from(int handle, std::error_code& error) {
  File file;
  file.handle_ = handle;
  error = error_unless(static_cast<BOOL>(handle != kClosed));
  return file;
}

File File::create(const fs::path& path, Readers readers, std::error_code& error) {
  SECURITY_ATTRIBUTES* const security = readers == Readers::Owner ? for_owner_alone() : nullptr;
  return from(open_handle(path, GENERIC_WRITE, CREATE_NEW, 0, security), error);
}

File File::open(const fs::path& path, std::error_code& error, IdlePipe /*idle_pipe*/) {
  File file = from(open_handle(path, GENERIC_READ, OPEN_EXISTING), error);
  if (std::error_code unknown; error && fs::is_directory(path, unknown)) {
    error = std::make_error_code(std::errc::is_a_directory);  // and not "access is denied"
  }
  return file;
}

File File::open_to_lock(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return open(path, error);
  // A folder cannot be locked, so a hidden file in it stands for it.
  return from(open_handle(path / ".lock", GENERIC_READ, OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN), error);
}

std::size_t File::read(std::span<std::byte> bytes, std::error_code& error) const {
  std::size_t size = 0;
  error.clear();
  for (DWORD got = 1; !error && got > 0 && size < bytes.size(); size += got) {
    const DWORD wanted = std::min(bytes.size() - size, kMostBytesAtOnce);
    error = error_unless(ReadFile(LongToHandle(handle_), &bytes[size], wanted, &got, nullptr));
  }
  if (error.value() == ERROR_BROKEN_PIPE) error.clear();  // That is how a pipe ends.
  return size;
}

std::error_code File::write(std::span<const std::byte> bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
    const DWORD offered = std::min(bytes.size(), kMostBytesAtOnce);
    if (WriteFile(LongToHandle(handle_), bytes.data(), offered, &written, nullptr) == FALSE)
      return last_error();
    if (written == 0) return std::make_error_code(std::errc::io_error);
  }
  return {};
}

std::error_code File::truncate(std::uint64_t size_bytes) const {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(size_bytes);
  return error_unless(
      SetFileInformationByHandle(LongToHandle(handle_), FileEndOfFileInfo, &end, sizeof end));
}

std::error_code File::flush() const {
  const std::error_code error = error_unless(FlushFileBuffers(LongToHandle(handle_)));
  const bool unsupported =
      error.value() == ERROR_INVALID_FUNCTION || error.value() == ERROR_NOT_SUPPORTED;
  return unsupported ? std::error_code() : error;
}

std::optional<FileStatus> File::status() const {
  BY_HANDLE_FILE_INFORMATION status{};
  if (GetFileInformationByHandle(LongToHandle(handle_), &status) == FALSE) return std::nullopt;
  return FileStatus{
      {status.dwVolumeSerialNumber, joined(status.nFileIndexHigh, status.nFileIndexLow)},
      joined(status.nFileSizeHigh, status.nFileSizeLow),
      status.nNumberOfLinks == 0};
}

LockResult File::lock_whole() const {
  return lock_range(handle_, kWholeFileByte, 1, LockKind::Exclusive);
}

LockResult File::lock_byte(std::uint64_t offset, LockKind kind) const {
  LockResult result = lock_range(handle_, offset, 1, kind);
  if (kind == LockKind::Exclusive || result != LockResult::Held) return result;
  for (int attempt = 0; attempt < kMarkAttempts; ++attempt) {
    result = lock_range(handle_, offset + mark_of(handle_), 1, LockKind::Exclusive);
    if (result != LockResult::Busy) break;
    SwitchToThread();  // Somebody is asking.
  }
  return result;
}

std::optional<LockKind> File::other_lock_on_byte(std::uint64_t offset) const {
  const LockResult byte = try_range(handle_, offset, 1);
  if (byte == LockResult::Unavailable) return std::nullopt;
  if (byte == LockResult::Busy) return LockKind::Exclusive;
  const std::uint64_t own = mark_of(handle_);
  const bool marked = try_range(handle_, offset + 1, own - 1) == LockResult::Busy ||
                      try_range(handle_, offset + own + 1, kMarks - own) == LockResult::Busy;
  return marked ? LockKind::Shared : LockKind::None;
}

std::optional<FileStatus> status_of(const fs::path& path, std::error_code& error) {
  const File file = File::open(path, error);
  return file ? file.status() : std::nullopt;
}

std::error_code rename_without_replacing(const fs::path& from, const fs::path& to) {
  return error_unless(MoveFileW(from.c_str(), to.c_str()));
}

bool is_out_of_space(std::error_code error) {
  return error == std::errc::no_space_on_device || error.value() == ERROR_HANDLE_DISK_FULL ||
         error.value() == kQuotaExceeded;
}

}  // namespace kirkwood::os
