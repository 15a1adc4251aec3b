// Package bytecode is the form in which scripts ship: what the compiler writes
// and the machine runs, with its encoding and its verifier.
//
// The machine has two files of registers. Words hold numbers, truth values and
// the components of value types such as vectors; references hold strings and
// objects. No instruction turns one into the other, and each access to an object
// checks its bounds. So [Module.Verify] need only check operands against their
// frames and tables: a module that passes may compute nonsense, but it reaches
// nothing but its own values.
//
// A word holds an integer extended to 64 bits by its sign, except that uint8 and
// uint16 are extended by zeros. A uint is thus held like an int, and most
// instructions serve both. A float lies in the low half of its word.
//
// A call's frame begins inside its caller's, at the arguments. Reference 0 is
// the receiver, and the parameters follow in order. The result is left at word 0
// or reference 0. A function with &out parameters leaves them in place for its
// caller to copy, and so starts its words after those of its result.
//
// A Module is not changed once it is made, and may be shared by any goroutines.
package bytecode

// The limits of a module.
const (
	// MaxRegisters is the most words, and the most references, in one frame.
	MaxRegisters = 4096
	// MaxSlots is the most words, and the most references, in one object or in the globals.
	MaxSlots = 1 << 16
	// MaxValueWords is the size of the largest value type.
	MaxValueWords = 4
)

// Module is all the scripts of a project.
type Module struct {
	// Types[0] is void, so an index of 0 means none.
	Types []Type
	// Functions[0] is empty, and likewise means none.
	Functions []Function
	Imports   []Import
	Strings   []string
	Files     []string
	Links     []Link
	// Globals describes the one object that holds the global variables.
	Globals Layout
}

// Kind is what sort of thing a type is.
type Kind uint8

// The kinds. Those from Bool to Struct are held in words, and the rest in a reference.
const (
	Void Kind = iota
	Bool
	Int8
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Enum
	Float
	Double
	Struct
	String
	Handle
	Class
	Array
	Dictionary
	Event
	Interface
	Funcdef
	kinds
)

// IsInteger reports whether k is a whole number or an enum.
func (k Kind) IsInteger() bool { return k >= Int8 && k <= Enum }

// IsUnsigned reports whether k is an integer without a sign.
func (k Kind) IsUnsigned() bool { return k >= Uint8 && k <= Uint64 }

// IsReal reports whether k is float or double.
func (k Kind) IsReal() bool { return k == Float || k == Double }

// IsNumber reports whether k has arithmetic.
func (k Kind) IsNumber() bool { return k >= Int8 && k <= Double }

// IsReference reports whether k is held in a reference register.
func (k Kind) IsReference() bool { return k >= String }

// IsObject reports whether a handle can point at k. A variable of such a type
// owns its object, so copying the variable copies the object.
func (k Kind) IsObject() bool { return k >= Class }

// Bits returns the size of a number.
func (k Kind) Bits() int {
	switch k {
	case Int8, Uint8:
		return 8
	case Int16, Uint16:
		return 16
	case Int64, Uint64, Double:
		return 64
	}
	return 32
}

// Type describes a type as far as the machine and the tools need it.
type Type struct {
	Kind Kind
	// Name is how a script spells the type, with its namespace.
	Name string
	// Elem is the target of a handle, the element of an array or the argument of an event.
	Elem int
	Base int
	// Engine marks a class that the engine declares.
	Engine   bool
	Abstract bool
	// Interfaces are all that the class implements, through its bases too.
	Interfaces []int
	// Layout includes the fields of the bases.
	Layout
	// Methods are the functions that CallVirtual finds, by slot.
	Methods []int
	// The functions that stand for the class where the machine makes, copies or
	// compares its objects. Defaults gives fields their first values, and takes a
	// string with a [Want] for each.
	Construct, Copy, Defaults, Assign, Equals, Compare int
	Values                                             []Enumerator
}

// Size returns the words that one value of t takes.
func (t *Type) Size() int {
	switch {
	case t.Kind == Struct:
		return t.Words
	case t.Kind == Void || t.Kind.IsReference():
		return 0
	}
	return 1
}

// Layout is the fields of an object or a value type.
type Layout struct {
	Words, Refs int
	Fields      []Field
}

// Field is a member of a class, or a global variable.
type Field struct {
	Name string
	Type int
	// Slot is its first word or its reference.
	Slot int
	// Owner is the class that declares it.
	Owner int
	// Property marks a field that scenes store and the inspector shows.
	Property bool
	// Const marks a global that takes its new value on a reload.
	Const bool
	// Start is the function that gives a global its value. They run in the order of the fields.
	Start int
	// Options are its attributes, spelled like the options of a gibbon struct tag.
	Options string
}

// Enumerator is one named value of an enum.
type Enumerator struct {
	Name  string
	Value int
}

// Function is the code of a function or a method.
type Function struct {
	// Name is qualified, as in "Game::Player::OnUpdate".
	Name string
	// Signature is as in "void(float)".
	Signature   string
	File        int
	Words, Refs int
	Code        []Instr
	// Places has an entry for each instruction.
	Places []Place
}

// Place is a position in a script, counted from 1.
type Place struct{ Line, Column int32 }

// Import is a function that the machine or the engine provides.
type Import struct {
	// Name is as in "array.insertAt(uint,T)".
	Name string
	// Type is the instance of the template, or the argument of a generic function.
	Type int
}

// Link is the resource that a literal path led to when the module was cooked.
type Link struct {
	Path, Type string
	GUID       [16]byte
}

// Want says what a class's Defaults is to do for one field.
type Want byte

// Each includes the one before.
const (
	WantNothing Want = iota
	// WantInitial runs its initialiser.
	WantInitial
	// WantConstructed runs the default constructor's own statements that begin
	// with its name and use no local variable.
	WantConstructed
)
