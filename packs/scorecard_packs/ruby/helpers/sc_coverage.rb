# Loaded into every Ruby that the tests start. Measures it, and writes LCOV when it ends.
# It loads no gem, since that could be another version than the bundle's.
require "coverage"

module ScCoverage
  ROOT = File.realpath(ENV.fetch("SC_RUBY_ROOT", "."))
  OUT = ENV["SC_RUBY_OUT"]

  # Ruby allows one measurement at a time, so a project's own shares this one.
  module Shared
    def start(*, **); end

    def setup(*, **); end

    def resume; end

    def result(*, **)
      peek_result
    end
  end

  # SimpleCov keeps its filters, but writes no report and enforces no minimum.
  module Quiet
    def run_exit_tasks!; end

    def coverage_path
      OUT
    end
  end

  class << self
    def start
      Coverage.start(lines: true, methods: true)
      Coverage.singleton_class.prepend(Shared)
      TracePoint.new(:class) { |trace| quieten(trace) }.enable
      at_exit { write }
    end

    private

    def quieten(trace)
      return if !Object.const_defined?(:SimpleCov) || Object.autoload?(:SimpleCov)

      trace.disable
      SimpleCov.singleton_class.prepend(Quiet)
    end

    def write
      files = File.read(File.join(OUT, "scored"), encoding: "UTF-8").split("\0")
      result = Coverage.peek_result.transform_keys { |path| File.expand_path(path.dup.force_encoding("UTF-8")) }
      stem = File.join(OUT, "#{Process.pid}-#{Process.clock_gettime(Process::CLOCK_MONOTONIC)}")
      File.write("#{stem}.lcov", files.map { |file| lcov(file, result[File.join(ROOT, file)]) }.join)
      File.write("#{stem}.omitted", files.select { |file| filtered?(file) }.join("\0")) if defined?(SimpleCov.filters)
    end

    def lcov(file, counts)
      return "" unless counts

      lines = counts[:lines].each_with_index.map { |count, index| "DA:#{index + 1},#{count}\n" if count }
      methods = counts[:methods].map { |(_, name, line), count| "FN:#{line},#{name}\nFNDA:#{count},#{name}\n" }
      "SF:#{file}\n#{methods.join}#{lines.join}end_of_record\n"
    end

    def filtered?(file)
      source = SimpleCov::SourceFile.new(File.join(ROOT, file), { "lines" => [], "branches" => {} })
      SimpleCov.filters.any? { |filter| filter.matches?(source) }
    rescue StandardError
      false
    end
  end
end

ScCoverage.start if ScCoverage::OUT
