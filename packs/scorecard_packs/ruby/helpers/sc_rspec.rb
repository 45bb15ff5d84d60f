# Runs RSpec as its own program would, and records the results.
require "rspec/core"
require "sc_results"

class ScRSpec
  RSpec::Core::Formatters.register self, :example_started, :example_finished, :dump_summary

  def initialize(_output)
    @finished = 0
  end

  def example_started(notification)
    example = notification.example
    ScResults.start(example.full_description, example.metadata.values_at(:file_path, :line_number))
  end

  def example_finished(notification)
    @finished += 1
    example = notification.example
    result = example.execution_result
    return record_failure(example, result.exception) if result.status == :failed

    ScResults.record(example.full_description, result.status == :passed ? "passed" : "skipped")
  end

  # It comes after an `exit` too, and its own count includes the example that was cut short.
  def dump_summary(_summary)
    ScResults.finish if @finished >= RSpec.world.example_count
  end

  private

  def record_failure(example, error)
    place = example.metadata.values_at(:file_path, :line_number)
    if error.class.to_s.start_with?("RSpec::")
      ScResults.record(example.full_description, "failed", place, error.message, error.backtrace)
    else
      ScResults.record_error(example.full_description, place, error)
    end
  end

  # A file that does not load, or a suite hook that fails.
  module OutsideExamples
    def notify_non_example_exception(error, context)
      name = context.delete_prefix("An error occurred ").chomp(".")
      ScResults.record_error(name, [name[/loading (.+\.rb)\z/, 1]], error)
      super
    end
  end

  module NoStatusFile
    def example_status_persistence_file_path; end
  end
end

RSpec::Core::Reporter.prepend(ScRSpec::OutsideExamples)
RSpec::Core::Configuration.prepend(ScRSpec::NoStatusFile)
$PROGRAM_NAME = "rspec" # Only under this name does it look in `spec`.
ARGV.unshift("--format", "ScRSpec", "--no-color")
ARGV.unshift("--fail-fast") if ENV["SC_RUBY_FAIL_FAST"] == "1"
ScResults.start("loading the specs")
RSpec::Core::Runner.invoke
