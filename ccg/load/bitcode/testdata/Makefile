# Regenerates these fixtures, and those of package summarytext, from the .ll files. It needs LLVM 19 and 22.

SIZES := -memprof-report-hinted-sizes
LINK := ld.lld-22 -shared -o out --save-temps=combinedindex app22.bc \
	-mllvm -enable-memprof-context-disambiguation -mllvm -supports-hot-cold-new

.PHONY: all
all:
	opt-22 -thinlto-bc $(SIZES) app.ll -o app22.bc -thin-link-bitcode-file=thin-link.bc
	sed -E 's/!\{i64 1[12], (i64 [0-9]+)\}/\1/' app.ll | opt-19 -thinlto-bc $(SIZES) -o app19.bc
	opt-22 -module-summary $(SIZES) app.ll -mtriple=x86_64-apple-macosx14 -o wrapped.bc
	(cat app.ll; echo '!llvm.module.flags = !{!9} !9 = !{i32 1, !"ThinLTO", i32 0}') | opt-22 -module-summary -o full.bc
	for name in copy idle indirect; do opt-22 -thinlto-bc $$name.ll -o $$name.bc; done
	llvm-as-22 calls.ll -o calls22.bc
	llvm-as-19 calls.ll -o calls19.bc
	$(LINK) && mv out.index.bc index-without-stacks.bc
	$(LINK) -mllvm -combined-index-memprof-context && mv out.index.bc index.bc
	rm -f out out.*
	llvm-dis-22 app22.bc -o - | grep '^[\^]' > ../../summarytext/testdata/app.txt
	llvm-dis-22 index.bc -o ../../summarytext/testdata/index.txt
