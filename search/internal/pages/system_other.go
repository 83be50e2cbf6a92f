//go:build !linux

package pages

func available() (room uint64, known bool) { return 0, false }

// Discard leaves it to the system to page an unused block out.
func Discard([]byte) {}

func adviseHugePages([]byte) {}
