package scriptapi

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The names that the compiler and the runtime agree on.
const (
	// Node and Resource are the two classes that all the engine's derive from.
	Node     = "Node"
	Resource = "Resource"
	// Signal is the class of what a handler gets.
	Signal = "Signal"
	// ResourceType is the attribute that gives the type of a class of resources.
	ResourceType = "resource"
	// Transient is the attribute of a public field that is not a property.
	Transient = "transient"
)

// OptionsHelp lists the attributes that a field may have.
const OptionsHelp = "a field's attributes are range=MIN MAX, snap=STEP, color, angle, group=NAME, readonly and transient"

// ParseOptions checks a field's attributes, and returns them as options of a gibbon struct tag.
func ParseOptions(attributes string) (options []string, err error) {
	if attributes == "" {
		return nil, nil
	}
	for option := range strings.SplitSeq(attributes, ",") {
		key, value, valued := strings.Cut(option, "=")
		var numbers []float64
		for _, word := range strings.Fields(value) {
			n, err := strconv.ParseFloat(strings.TrimSuffix(word, "f"), 64)
			if err != nil || math.IsInf(n, 0) {
				n = math.NaN()
			}
			numbers = append(numbers, n)
		}
		switch {
		case key == "range" && len(numbers) == 2 && numbers[0] <= numbers[1]:
			option = fmt.Sprint("range=", numbers[0], numbers[1])
		case key == "snap" && len(numbers) == 1 && numbers[0] > 0:
			option = fmt.Sprint("snap=", numbers[0])
		case key == "group" && value != "":
		case !valued && (key == "color" || key == "angle" || key == "readonly" || key == Transient):
		default:
			return nil, fmt.Errorf("%.60q is not an attribute of a field", option)
		}
		options = append(options, option)
	}
	return options, nil
}
