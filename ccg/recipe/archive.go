package recipe

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

// ArchiveName is that of the tuned folder as one file.
const ArchiveName = TunedFolder + ".tar.gz"

// ArchiveSteps lead from that file to a program.
func ArchiveSteps() []Step {
	return append([]Step{{"Unpack", "tar -xf " + ArchiveName}}, HintedSteps(TunedFolder)...)
}

// mode is the permissions that the file gets, before the user's mask.
func (f File) mode() fs.FileMode {
	if f.Executable {
		return 0o755
	}
	return 0o644
}

// Archive is a .tar.gz that unpacks to a folder with the files. Build systems go by their time.
func Archive(folder string, files []File, made time.Time) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, file := range files {
		header := tar.Header{
			Name: folder + "/" + file.Name, Size: int64(len(file.Data)), Mode: int64(file.mode()), ModTime: made.Truncate(time.Second),
		}
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.Data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return packed.Bytes(), err
}
