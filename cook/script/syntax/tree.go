// Package syntax parses AngelScript into a tree. It knows no types, takes any
// bytes, and bounds the depth of the tree, so its users may recurse freely.
//
// Parsing shares no state, and a tree is not changed once it is made.
package syntax

import "github.com/gibbon-engine/gibbon/internal/bytecode"

// Place is a line and a column, in characters.
type Place = bytecode.Place

// Error is the first thing wrong with a file.
type Error struct {
	Place
	Cause, Remedy string
	// LeftOut is set where the text is AngelScript that Gibbon does not have.
	LeftOut bool
}

// File is the declarations of one script, with its namespaces flattened.
type File struct {
	Classes   []*Class
	Enums     []*Enum
	Typedefs  []*Var
	Funcdefs  []*Func
	Functions []*Func
	Variables []*Var
}

// Decl is what all declarations have.
type Decl struct {
	Place
	Name string
	// Namespace is empty, or ends with "::".
	Namespace string
	// Attributes is the text between the square brackets before it.
	Attributes string
	Flags
}

// Head returns d, for code that takes any declaration.
func (d *Decl) Head() *Decl { return d }

// Flags are the words that qualify a declaration.
type Flags uint16

// The flags.
const (
	Private Flags = 1 << iota
	Protected
	Const
	Final
	Abstract
	Override
	Explicit
	Property
	Interface
	Struct  // A value type, in the engine's declarations.
	Generic // Has the type parameter T, in the engine's declarations.
	ByRef   // Returns a reference.
)

// Has reports whether any of the flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Class is a class or an interface.
type Class struct {
	Decl
	Bases    []*Type
	Fields   []*Var
	Methods  []*Func
	Funcdefs []*Func
}

// Enum is an enumeration. Its values have no Type.
type Enum struct {
	Decl
	Values []*Var
}

// Var is a variable, a field or a parameter.
type Var struct {
	Decl
	Type *Type
	// Value is the initialiser or the default. `T x(1, 2)` has an Arguments.
	Value *Expr
	Mode  Mode
}

// Mode is how a parameter is passed.
type Mode uint8

// The modes.
const (
	ByValue Mode = iota
	In
	Out
	InOut
)

// Func is a function, a method or a signature. A constructor and a lambda have no Result.
type Func struct {
	Decl
	Result *Type
	Params []*Var
	Body   *Stmt
}

// Type is a type as it is written.
type Type struct {
	Place
	Const bool
	// Name may be qualified, and begins with "::" for the global namespace.
	Name string
	// Argument and Member are as in Name<Argument>::Member.
	Argument *Type
	Member   string
	// Suffixes has '[' for [], '@' for a handle and 'c' for const after one.
	Suffixes string
}

// ExprKind says which fields of an Expr are used.
type ExprKind uint8

// The kinds of expression.
const (
	Name        ExprKind = iota // Text, and Type for Text<Type>
	Number                      // Text
	String                      // Text, decoded
	Literal                     // Text: true, false, null or void
	Unary                       // Text X
	Postfix                     // X Text
	Binary                      // X Text Y
	Assign                      // X Text Y
	Conditional                 // X ? Y : Z
	Member                      // X.Text, and Type for X.Text<Type>
	Index                       // X[Args]
	Call                        // X(Args)
	Construct                   // Type(Args)
	Arguments                   // (Args), as an initialiser
	Cast                        // cast<Type>(X)
	List                        // {Args}, which may be nil, or Type = {Args}
	Lambda                      // Func
)

// Expr is an expression.
type Expr struct {
	Place
	Kind    ExprKind
	Text    string
	Label   string // Of a named argument.
	X, Y, Z *Expr
	Args    []*Expr
	Type    *Type
	Func    *Func
}

// StmtKind says which fields of a Stmt are used.
type StmtKind uint8

// The kinds of statement.
const (
	Block    StmtKind = iota // List
	Declare                  // Vars
	Evaluate                 // X, or nothing
	If                       // X, Body, Else
	For                      // Init, X, List (the steps), Body; also while
	Do                       // Body, X
	Switch                   // X, List of Case
	Case                     // X, or nothing for default; List
	Break
	Continue
	Return // X, or nothing
)

// Stmt is a statement.
type Stmt struct {
	Place
	Kind             StmtKind
	X                *Expr
	Init, Body, Else *Stmt
	List             []*Stmt
	Vars             []*Var
}
