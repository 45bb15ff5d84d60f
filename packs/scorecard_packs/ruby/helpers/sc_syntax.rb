# What `ruby -c` does, for many files in one process. Nothing in them is run.
require "json"

module ScSyntax
  def self.check(files)
    files.each do |file|
      RubyVM::InstructionSequence.compile_file(file)
    rescue SyntaxError, ArgumentError, EncodingError => error
      puts JSON.generate(file: file, text: error.message.dup.force_encoding("UTF-8").scrub)
    end
  end
end
