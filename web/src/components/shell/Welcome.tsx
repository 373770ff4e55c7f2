import { examples } from "../../io/builtin";
import { pickFiles } from "../../io/files";
import { showDialog } from "../../state/dialog";
import { openExample } from "../../state/opening";
import { Facts } from "../common/Facts";

const RECIPE = [
  {
    label: "1. Build",
    value:
      "clang++ -O2 -fmemory-profile -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -fno-optimize-sibling-calls -fuse-ld=lld -Wl,--build-id -Wl,-z,noseparate-code app.cpp -o app",
  },
  { label: "2. Run", value: "./app" },
];

export function Welcome() {
  return (
    <div class="welcome">
      <section class="intro">
        <h2>See what MemProf clones and misses</h2>
        <p>
          ccgview runs LLVM’s context cloning on your heap profile and shows which cold allocations get a
          hint, which don’t, and why. It all happens in this tab, so your files stay on your machine.
        </p>
        <div class="drop-target">
          <b>Drop files or a folder anywhere</b>
          <p class="muted">
            A raw profile with its binary, an indexed or YAML profile, LLVM IR or ThinLTO objects. Add the
            optimized program to see what it really does.
          </p>
          <div class="buttons">
            <button type="button" class="primary" onClick={() => pickFiles()}>
              Choose files
            </button>
            <button type="button" onClick={() => pickFiles({ folder: true })}>
              Choose a folder
            </button>
            <button type="button" onClick={() => showDialog("paste")}>
              Paste IR or YAML
            </button>
          </div>
        </div>
        <h3>To get a profile</h3>
        <Facts fields={RECIPE} />
        <p>
          Then drop <code>memprof.profraw.&lt;pid&gt;</code> and <code>app</code> here.
        </p>
      </section>
      <section class="examples">
        <h3>Or start with an example</h3>
        {examples.map((example) => (
          <button type="button" key={example.id} onClick={() => openExample(example)}>
            <b>{example.title}</b>
            <span class="muted">{example.about}</span>
          </button>
        ))}
      </section>
    </div>
  );
}
