// A scene's tables of parts and of groups.

struct Part {
    uint object, group, deformed, posed;
};

struct Group {
    uint primitive, material, firstCommand, firstInstance;
    uint size; // zero if it draws nothing
    uint unused[3];
};

RECORD Parts { Part parts[]; };
RECORD Groups { Group groups[]; };
