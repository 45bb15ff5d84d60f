# Records Minitest's results. Plugins replace its reporters, but all results pass through the one that holds them.
require "minitest"
require "sc_results"

module ScMinitest
  FAIL_FAST = ENV["SC_RUBY_FAIL_FAST"] == "1"

  def prerecord(klass, name)
    place = klass.instance_method(name).source_location if klass.is_a?(Module) && klass.method_defined?(name)
    ScResults.start("#{klass.name}##{name}", place)
    super
  end

  def record(result)
    name = "#{result.klass}##{result.name}"
    if result.passed? || result.skipped?
      ScResults.record(name, result.passed? ? "passed" : "skipped")
    elsif result.failure.is_a?(Minitest::UnexpectedError)
      ScResults.record_error(name, result.source_location, result.failure.error)
    else
      ScResults.record(name, "failed", result.source_location, result.failure.message, result.failure.backtrace)
    end
    super
    raise Interrupt if FAIL_FAST && !(result.passed? || result.skipped?) # Minitest then reports, as on Ctrl-C.
  end

  def report
    ScResults.finish
    super
  end
end

Minitest::CompositeReporter.prepend(ScMinitest)
