// Package notify tells of changes to the files in folders.
//
// A Watcher is fsnotify's, except on Windows. There, a folder cannot be renamed while
// one inside it is open, so a watch on each would keep people from moving their own
// folders; one watch covers a whole tree instead. Events may therefore also come from
// folders that were not added. A Watcher's methods are for one goroutine.
package notify
