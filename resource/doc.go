// Package resource defines what Gibbon stores: guids, the .gres container, the
// reflection that turns Go types into properties and finds their references,
// and the layout of each stock type, shared by its writer and its reader.
//
// Properties are a [Value], a JSON tree that keeps order and unknown fields. A
// reference is {"$ref": "GUID"} wherever it stands, so there is no list of
// edges to go stale. docs/formats.md specifies the bytes.
//
// Nothing here touches a disk or keeps state. Values are immutable by
// convention: methods return changed copies, so they may be shared freely
// between goroutines.
package resource
