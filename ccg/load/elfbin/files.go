package elfbin

import (
	"debug/dwarf"
	"path"
	"strings"
)

// fileName returns a file of a unit's line table, or "".
func (d *debugInfo) fileName(u *unit, index uint64) string {
	if u.files == nil && u.own[dwarf.AttrStmtList].form != 0 {
		p, _ := u.lineHeader()
		if p.version >= 5 {
			u.files = d.readPaths(u, &p.cursor, d.readPaths(u, &p.cursor, nil))
		} else {
			u.files = p.readOldPaths(d.ownText(u, dwarf.AttrCompDir))
		}
		d.check(u.file, p.err)
	}
	if index >= uint64(len(u.files)) {
		return ""
	}
	return u.files[index]
}

// readPaths reads a list of DWARF 5: the folders, or the files in those. It starts with the forms of an item.
func (d *debugInfo) readPaths(u *unit, c *cursor, folders []string) []string {
	const nameField, folderField = 1, 2
	fields := make([]field, c.fixed(1))
	for i := range fields {
		fields[i] = c.field()
	}
	count := c.unsigned()
	if count > uint64(len(c.data))-c.at {
		c.fail("a line table claims more files than it has room for")
	}
	paths := []string{}
	for ; count > 0 && c.err == nil; count-- {
		var folder, name string
		if folders == nil && len(paths) > 0 {
			folder = paths[0] // The first folder is that of the build.
		}
		for i := range fields {
			value := c.value(&fields[i])
			switch fields[i].attr {
			case nameField:
				name = d.text(u, c.section, value)
			case folderField:
				folder = c.folder(folders, value.value)
			}
		}
		paths = append(paths, joinPath(folder, name))
	}
	return paths
}

// readOldPaths reads the folders and the files of DWARF 4, which count from 1.
func (c *cursor) readOldPaths(buildFolder string) []string {
	folders, files := []string{buildFolder}, []string{""}
	for name := c.text(); name != ""; name = c.text() {
		folders = append(folders, joinPath(buildFolder, name))
	}
	for name := c.text(); name != ""; name = c.text() {
		files = append(files, joinPath(c.folder(folders, c.unsigned()), name))
		c.unsigned() // Its time.
		c.unsigned() // Its size.
	}
	return files
}

func (c *cursor) folder(folders []string, index uint64) string {
	if index >= uint64(len(folders)) {
		c.fail("a file is in a folder that its line table lacks")
		return ""
	}
	return folders[index]
}

// joinPath also takes the paths of a build that was made on Windows.
func joinPath(folder, name string) string {
	isOnWindows := func(p string) bool { return strings.HasPrefix(p, `\`) || len(p) > 1 && p[1] == ':' }
	switch {
	case folder == "" || isOnWindows(name):
		return name
	case path.IsAbs(name):
		return path.Clean(name)
	case isOnWindows(folder) && strings.Contains(folder, `\`):
		return strings.TrimRight(folder, `\`) + `\` + name
	}
	return path.Join(folder, name)
}
