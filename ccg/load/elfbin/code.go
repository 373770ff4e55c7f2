package elfbin

import (
	"debug/elf"
	"strings"
)

// region is the content of a section, with the address at which it was linked.
type region struct {
	start uint64
	data  []byte
}

// machineCode is what an x86-64 program or library needs to run. A debug file has none.
type machineCode struct {
	text, stubs []region
	// unwinding is .eh_frame, and handlers is .gcc_except_table.
	unwinding, handlers region
	// slots has the entries of the global offset table, by their address.
	slots map[uint64]slot
	large bool
	// isMovable says that it can be loaded at any address.
	isMovable bool
	// labels and pointedAt are sorted addresses in the text.
	labels, pointedAt []uint64
}

func readMachineCode(file *elf.File, symbols []elf.Symbol) (*machineCode, error) {
	if file.Machine != elf.EM_X86_64 || file.Class != elf.ELFCLASS64 || file.Type == elf.ET_REL {
		return nil, nil
	}
	code := &machineCode{}
	for _, s := range file.Sections {
		isCode := s.Type == elf.SHT_PROGBITS && s.Flags&elf.SHF_EXECINSTR != 0
		if !isCode && s.Name != ".eh_frame" && s.Name != ".gcc_except_table" {
			continue
		}
		data, err := contentOf(s)
		r := region{s.Addr, data}
		switch {
		case err != nil:
			return nil, err
		case s.Name == ".eh_frame":
			code.unwinding = r
		case !isCode:
			code.handlers = r
		case strings.HasPrefix(s.Name, ".plt") || s.Name == ".iplt":
			code.stubs = append(code.stubs, r)
		default:
			code.text, code.large = append(code.text, r), code.large || strings.HasPrefix(s.Name, ".ltext")
		}
	}
	if len(code.text) == 0 {
		return nil, nil
	}
	if err := code.findLabels(file, symbols); err != nil {
		return nil, err
	}
	var err error
	code.slots, err = readSlots(file)
	return code, err
}

// HasCode reports whether the file holds x86-64 machine code.
func (b *Binary) HasCode() bool { return b.code != nil }

// HasLargeCode reports whether some of the code was compiled with -mcmodel=large, where no call names its callee.
func (b *Binary) HasLargeCode() bool { return b.code != nil && b.code.large }

// WithCodeOf joins a separate debug file and the stripped binary of the same build.
func (b *Binary) WithCodeOf(stripped *Binary) *Binary {
	joined := *b
	joined.code = stripped.code
	return &joined
}

// Code returns the machine code from an address to the end of its section, or none.
func (b *Binary) Code(address uint64) []byte {
	if b.code == nil {
		return nil
	}
	return bytesAt(b.code.text, address)
}

// bytesAt returns those from an address to the end of its region, or none.
func bytesAt(regions []region, address uint64) []byte {
	for _, r := range regions {
		if address-r.start < uint64(len(r.data)) {
			return r.data[address-r.start:]
		}
	}
	return nil
}
