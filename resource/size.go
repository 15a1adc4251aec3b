package resource

import (
	"fmt"
	"strconv"
	"strings"
)

// Size is a number of bytes, written as a string such as "512 KiB" or "1.5 GB".
type Size int64

var sizeUnits = []struct {
	name  string
	bytes Size
}{{"TiB", 1 << 40}, {"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}, {"TB", 1e12}, {"GB", 1e9}, {"MB", 1e6}, {"KB", 1e3}, {"B", 1}}

// String rounds the size for people.
func (s Size) String() string {
	for _, unit := range sizeUnits[:4] {
		if s >= unit.bytes {
			return fmt.Sprintf("%.1f %s", float64(s)/float64(unit.bytes), unit.name)
		}
	}
	return fmt.Sprintf("%d B", int64(s))
}

// MarshalText implements encoding.TextMarshaler.
func (s Size) MarshalText() ([]byte, error) {
	for _, unit := range sizeUnits {
		if s > 0 && s%unit.bytes == 0 {
			return fmt.Appendf(nil, "%d %s", int64(s/unit.bytes), unit.name), nil
		}
	}
	return []byte("0 B"), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Size) UnmarshalText(text []byte) error {
	for _, unit := range sizeUnits {
		if number, ok := strings.CutSuffix(strings.ToUpper(string(text)), strings.ToUpper(unit.name)); ok {
			if n, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil && n >= 0 && n*float64(unit.bytes) < 1<<62 {
				*s = Size(n * float64(unit.bytes))
				return nil
			}
			break
		}
	}
	return fmt.Errorf("%.40q is not a size such as 512 KiB, 200 MB or 2 GiB", text)
}
