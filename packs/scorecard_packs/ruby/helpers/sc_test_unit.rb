# Records test-unit's results.
require "test/unit"
require "test/unit/ui/testrunnermediator"
require "sc_results"

module ScTestUnit
  def self.place(test)
    test.class.instance_method(test.method_name).source_location if test.class.method_defined?(test.method_name)
  end

  def self.record(test, faults)
    fault = faults.grep(Test::Unit::Failure).first || faults.grep(Test::Unit::Error).first
    return ScResults.record(test.name, "failed", place(test), fault.message, fault.location) if fault

    ScResults.record(test.name, faults.all?(Test::Unit::Notification) ? "passed" : "skipped")
  end

  module Case
    def run(result, *, **)
      ScResults.start(name, ScTestUnit.place(self))
      before = result.faults.size
      super.tap { ScTestUnit.record(self, result.faults.drop(before)) }
    end
  end

  module Mediator
    def run(*)
      super.tap { ScResults.finish }
    end
  end
end

Test::Unit::TestCase.prepend(ScTestUnit::Case)
Test::Unit::UI::TestRunnerMediator.prepend(ScTestUnit::Mediator)
