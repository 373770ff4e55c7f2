# Regenerates what LLVM 22 prints for app.ll, as a module and through ThinLTO.

OPTIONS := -supports-hot-cold-new -memprof-dump-ccg -memprof-report-hinted-sizes \
	-pass-remarks=memprof-context-disambiguation -memprof-cloning-cold-threshold=80
STABLE := sed -E 's/0x[0-9a-f]+/0x/g'

.PHONY: all
all:
	opt-22 -passes=memprof-context-disambiguation -disable-output $(OPTIONS) app.ll 2>&1 | $(STABLE) > module.txt
	opt-22 -thinlto-bc -memprof-report-hinted-sizes app.ll -o app.bc
	llvm-lto2-22 run app.bc -o out -enable-memprof-context-disambiguation $(OPTIONS) \
		-r=app.bc,main,plx -r=app.bc,make,plx -r=app.bc,_Znwm, 2>&1 | $(STABLE) > thinlto.txt
	rm -f out.*
