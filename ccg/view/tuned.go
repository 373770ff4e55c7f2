package view

// TunedFolderRequest asks for the folder of a tuned build.
type TunedFolderRequest struct {
	Remedies []string `json:"remedies"`
	// Allocator is empty if the project links one itself.
	Allocator string `json:"allocator,omitempty"`
	// Folder is where the files will be, and Command where ccgview is. Without them, those are "tuned" and in PATH.
	Folder  string `json:"folder,omitempty"`
	Command string `json:"command,omitempty"`
}
