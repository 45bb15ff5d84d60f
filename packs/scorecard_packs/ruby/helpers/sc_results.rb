# Writes one line of JSON for each test. Tests may stub File or JSON, so neither is used while they run.
module ScResults
  PATH = ENV.fetch("SC_RUBY_RESULTS")
  REPORT = File.open(PATH, "ab").tap { |file| file.sync = true }
  STARTED = File.open(PATH.sub(/jsonl\z/, "started"), "ab").tap { |file| file.sync = true }
  ROOT = Dir.pwd

  class << self
    # What is reported if the process ends before `finish`.
    def start(name, place = nil)
      record(name, "failed", place, "The test run ended here, before its last test. Look for an `exit`.", to: STARTED)
    end

    def record(name, outcome, place = nil, message = "", trace = [], to: REPORT)
      file, line = place
      file &&= File.expand_path(file, ROOT)
      frames = Array(trace).grep_v(/\A</).select { |frame| File.expand_path(frame, ROOT).start_with?(ROOT) }
      output = [message, *frames].map { |part| text(part) }.join("\n")
      fields = { name: name, outcome: outcome, file: file, message: summary(message), output: output }
      members = fields.compact.map { |key, value| %("#{key}":#{quote(value)}) }
      to.write(%({#{members.join(",")},"line":#{line_in(file, frames) || line || "null"}}\n))
    end

    def record_error(name, place, error)
      record(name, "failed", place, "#{error.class}: #{text(error.message)}", error.backtrace)
    end

    def finish
      IO.write(PATH.sub(/jsonl\z/, "done"), "")
    end

    def load_tests
      folders = ENV["SC_RUBY_LIBS"].to_s.split | %w[lib test spec .]
      $LOAD_PATH.unshift(*folders.map { |folder| File.expand_path(folder, ROOT) })
      ENV["SC_RUBY_REQUIRES"].to_s.split.each { |feature| load_one(feature, feature, "Rakefile") }
      ARGV.shift(ARGV.size).each { |file| load_one(file, File.expand_path(file, ROOT), file) }
      STARTED.truncate(0)
    end

    private

    def load_one(name, feature, file)
      start("loading #{name}", [file])
      require feature
    rescue ScriptError, StandardError, SystemExit => error
      record_error("loading #{name}", [file], error)
    end

    def line_in(file, frames)
      frame = frames.find { |each| File.expand_path(each, ROOT).start_with?("#{file}:") }
      frame && frame[/:(\d+)(:in |\z)/, 1]
    end

    def summary(message)
      text(message).split.join(" ")[0, 300]
    end

    def text(value)
      value.to_s.dup.force_encoding("UTF-8").scrub
    end

    def quote(value)
      %("#{text(value).gsub(/["\\\x00-\x1f]/) { |character| format('\u%04x', character.ord) }}")
    end
  end
end
