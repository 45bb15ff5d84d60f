def _method(name, cc):
    return f"def {name}(x)\n" + "".join(f"  return {i + 10} if x == {i}\n" for i in range(cc - 1)) + "  -1\nend\n"


TOOLS = ("ruby", "rspec")
_SPEC = "require 'a'\nRSpec.describe('a') {{ it('adds') {{ expect(tested(0) + tested(1)).to eq {} }} }}\n"
CLEAN = {
    "Gemfile": "gem 'rspec'\n",
    "lib/a.rb": _method("tested", 2),
    "lib/b.rb": "",
    "spec/a_spec.rb": _SPEC.format(9),
}
BROKEN = {"lib/b.rb": "x = 1\nx = = 2\n"}
BROKEN_LINE = 2
FAILING = {"spec/b_spec.rb": _SPEC.format(0)}
RISKY = {"lib/b.rb": _method("untested", 7)}
