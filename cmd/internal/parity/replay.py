"""Makes the independent tool follow each context through ccgview's remarks.

    replay.py TOOL CCGVIEW FILE.ll...

Prints a line for each file, with a digit for each context: 1 if it ends not cold,
2 if cold, 3 if either, and 0 if the tool cannot follow it.
"""

import os
import runpy
import shlex
import sys


def unquote(module):
    """The tool keeps the quotes of an IR name, and then misses that function's remarks."""
    plain = lambda name: name and name.strip('"')
    module.functions = {plain(name): calls for name, calls in module.functions.items()}
    module.aliases = {plain(name): plain(target) for name, target in module.aliases.items()}
    for calls in module.functions.values():
        for call in calls:
            call.callee = plain(call.callee)


def is_cut_inside_call(stack, held, outermost):
    """The tool cuts a stack at its first frame without a call. If that leaves half of an
    inlined call, it follows the call, although the frame that it cut off rules that out."""
    gap = next((i for i, frame in enumerate(stack) if frame not in held), None)
    return gap is not None and stack[gap - 1] not in outermost


tool, ccgview, *files = sys.argv[1:]
sys.path.insert(0, os.path.dirname(tool))
parity = runpy.run_path(tool)
for path in files:
    module = parity["callgraph"].read(path)
    unquote(module)
    calls = [call for calls in module.functions.values() for call in calls if call.stack]
    held = {frame for call in calls for frame in call.stack}
    outermost = {call.stack[-1] for call in calls}
    ends = parity["Outcome"](shlex.quote(ccgview) + " clone --remarks {}", path).delivered(module)
    for context, hints in zip((context for call in calls for context in call.contexts), ends):
        followed = not is_cut_inside_call(context.stack, held, outermost)
        print(followed * ((False in hints) + 2 * (True in hints)), end="")
    print()
