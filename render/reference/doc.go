// Package reference holds no code. Its tests take projects from their sources to
// pixels, through the importer, the cook, the runtime and the renderer, and hold
// the result to what others say it should be: Cycles' pictures, and the pass marks
// that test models draw. testdata/scenes.py makes the former.
//
// With GIBBON_PICTURES set to a folder, they write pictures of their comparisons there. GIBBON_CYCLES
// names another folder that the script has filled.
package reference
