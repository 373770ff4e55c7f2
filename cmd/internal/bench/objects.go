package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// disassemblyJob adds linking and cloning, of which the peer does none.
func disassemblyJob(in inputs) (job, error) {
	objects, err := in.thinObjects()
	return job{files: objects, peerName: "llvm-dis-22", peer: func() (cost, error) {
		c, err := toEnd(append([]string{"llvm-dis-22"}, objects...))
		return c, errors.Join(err, removeBeside(objects, ".ll"))
	}}, err
}

func thinLinkJob(in inputs) (job, error) {
	objects, err := in.thinObjects()
	if err != nil {
		return job{}, err
	}
	return againstThinLink(in, objects)
}

// againstThinLink has a peer that reads only the summaries, and no profile.
func againstThinLink(in inputs, objects []string) (job, error) {
	profile, err := in.indexedProfile()
	return job{files: append([]string{profile}, objects...), peerName: "ld.lld-22 --thinlto-index-only", peer: func() (cost, error) {
		c, err := toEnd(slices.Concat([]string{
			"ld.lld-22", "-shared", "-Bsymbolic", "--thinlto-index-only", "-o", filepath.Join(in.cache, "unwritten.so"),
			"-mllvm", "-enable-memprof-context-disambiguation", "-mllvm", "-supports-hot-cold-new",
		}, objects))
		return c, errors.Join(err, removeBeside(objects, ".thinlto.bc"))
	}}, err
}

func (in inputs) thinObjects() ([]string, error) {
	return in.matchedObjects("thin", "-flto=thin", "-fPIC")
}

func removeBeside(files []string, suffix string) (err error) {
	for _, file := range files {
		err = errors.Join(err, os.RemoveAll(file+suffix))
	}
	return err
}
