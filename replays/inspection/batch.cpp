#include "replays/inspection/batch.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "replays/inspection/memory_budget.hpp"
#include "replays/inspection/workers.hpp"
#include "sim/os/memory.hpp"

namespace kirkwood::replays {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{100};

struct Job {
  std::uint64_t size_bytes = 0;
  std::size_t threads = 1;
  std::atomic<std::uint64_t> bytes_done = 0;
  std::promise<FileVerdict> promise;
  std::future<FileVerdict> result = promise.get_future();
};

/// A file that is cut short still has to be signed as far as it goes.
void require_signer(const PublicKey& signer, FileVerdict& file) {
  Verdict& verdict = file.diagnosis.verdict;
  const Provenance& found = file.provenance;
  const bool verifies =
      verdict.status == VerifyStatus::Ok || verdict.status == VerifyStatus::Incomplete;
  if (!verifies || found.signed_by == signer) return;
  verdict.status = VerifyStatus::Unsigned;
  verdict.offset.reset();
  verdict.message = found.signed_by
                        ? "another server signed it: " + protocol::key_text(*found.signed_by)
                    : found.has_broken_signature ? "it has been changed since it was signed"
                                                 : "no server signed it";
}

std::uint64_t bytes_needed_by(const std::filesystem::path& path) {
  const sim::Result<Reader, Fault> reader = Reader::open(path);
  return reader ? bytes_to_verify(reader->header().rules) : 0;
}

FileVerdict run(Job& job, const std::filesystem::path& path, const DiagnosisOptions& options,
                MemoryBudget& budget) {
  const MemoryBudget::Share share(budget, bytes_needed_by(path), job.threads);
  const auto start = std::chrono::steady_clock::now();
  FileVerdict file{path, diagnose_replay(path, options, share.threads(), job.bytes_done)};
  file.provenance = read_provenance(path);
  if (options.signer) require_signer(*options.signer, file);
  file.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  job.bytes_done = job.size_bytes;
  return file;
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
  for (std::size_t i = 0; i < paths.size(); ++i) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(paths[i], error);
    queue[i].size_bytes = error ? 0 : size;
  }
  std::vector<FileVerdict> files;
  files.reserve(paths.size());

  // Jobs that no file would keep busy go to the larger files, by their size.
  const auto add_size = [](std::uint64_t sum, const Job& job) { return sum + job.size_bytes; };
  const std::uint64_t total_bytes =
      std::accumulate(queue.begin(), queue.end(), std::uint64_t{1}, add_size);
  for (Job& job : queue) job.threads = (jobs * job.size_bytes + total_bytes / 2) / total_bytes;

  MemoryBudget budget(os::free_memory(os::control_group_limit()) / 2);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < queue.size(); i = next++) {
      try {
        queue[i].promise.set_value(run(queue[i], paths[i], options, budget));
      } catch (const std::bad_alloc&) {
        queue[i].promise.set_value({.diagnosis = {{.status = VerifyStatus::OutOfMemory}}});
      }
    }
  };
  std::vector<std::future<void>> workers =
      start_workers(std::min(std::max<std::size_t>(jobs, 1), queue.size()), work);
  const bool threaded = !workers.empty();

  while (files.size() < queue.size()) {
    const std::filesystem::path& path = paths[files.size()];
    Job& job = queue[files.size()];
    if (!threaded) {
      files.push_back(run(job, path, options, budget));
    } else if (job.result.wait_for(kProgressInterval) == std::future_status::ready) {
      files.push_back(job.result.get());
      if (files.back().diagnosis.verdict.status == VerifyStatus::OutOfMemory) {
        // Another file may have taken the memory, so this one gets a turn alone.
        workers.clear();
        job.threads = 1;
        files.back() = run(job, path, options, budget);
      }
    }
    on_progress({files, fraction_done(queue)});
  }
  return files;
}

}  // namespace kirkwood::replays
