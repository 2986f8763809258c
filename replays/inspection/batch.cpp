#include "replays/inspection/batch.hpp"

#include <algorithm>
#include <chrono>
#include <future>

namespace kirkwood::replays {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{100};

struct Job {
  std::uint64_t size_bytes = 0;
  std::atomic<std::uint64_t> bytes_done = 0;
  std::packaged_task<FileVerdict()> task;
  std::future<FileVerdict> result;
};

void prepare(Job& job, const std::filesystem::path& path, const DiagnosisOptions& options) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  job.size_bytes = error ? 0 : size;
  job.task = std::packaged_task<FileVerdict()>([&job, &path, &options] {
    const auto start = std::chrono::steady_clock::now();
    FileVerdict file{path, diagnose_replay(path, options, job.bytes_done)};
    file.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    job.bytes_done = job.size_bytes;
    return file;
  });
  job.result = job.task.get_future();
}

double fraction_done(const std::vector<Job>& queue) {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  for (const Job& job : queue) {
    done += std::min(job.bytes_done.load(), job.size_bytes);  // A file may still be growing.
    total += job.size_bytes;
  }
  return total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total);
}

}  // namespace

std::vector<FileVerdict> diagnose_replays(
    std::span<const std::filesystem::path> paths, const DiagnosisOptions& options, std::size_t jobs,
    sim::FunctionRef<void(const BatchProgress&)> on_progress) {
  std::vector<Job> queue(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) prepare(queue[i], paths[i], options);

  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < queue.size(); i = next++) queue[i].task();
  };
  // Each is joined as it is destroyed.
  std::vector<std::future<void>> workers(std::min(std::max<std::size_t>(jobs, 1), queue.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);

  std::vector<FileVerdict> files;
  while (files.size() < queue.size()) {
    std::future<FileVerdict>& result = queue[files.size()].result;
    if (result.wait_for(kProgressInterval) == std::future_status::ready) {
      files.push_back(result.get());
    }
    on_progress({files, fraction_done(queue)});
  }
  return files;
}

}  // namespace kirkwood::replays
