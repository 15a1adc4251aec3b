// Level is the root of an island. It counts the embers, and lights the lamp when the keeper brings them all.
class Level : Node
{
    string caption;
    Keeper@ keeper;
    Node@ lamp;
    Node@ view; // where the camera stands to show the whole island
    Audio@ fanfare;

    [transient] int embers;
    Event<int> gathered;
    Event<void> lit;
    Event<void> done;

    private int carried;
    private float celebrating;

    bool Ending() { return celebrating > 0 && celebrating < 0.4f; }
    void Gather() { gathered.Emit(++carried); }

    // The trigger at the lighthouse's door calls it.
    void OnDoor(Node@ visitor)
    {
        if (visitor !is keeper || carried < embers || !lamp.hidden) return;
        lamp.hidden = false;
        keeper.Cheer();
        Mixer::Play(fanfare);
        celebrating = 4;
        lit.Emit();
    }

    void OnUpdate(float seconds)
    {
        if (celebrating <= 0) return;
        celebrating -= seconds;
        if (celebrating <= 0) done.Emit();
    }
}

// LevelOf returns the level that a node is part of.
Level@ LevelOf(Node@ node)
{
    while (node !is null && cast<Level>(node) is null) @node = node.parent;
    return cast<Level>(node);
}

class Ember : Node
{
    Audio@ chime;
    Scene@ sparks;
    private bool taken;

    void OnReady()
    {
        LevelOf(this).embers++;
        Connect("entered", OnEntered);
    }

    private void OnEntered(Signal@ signal)
    {
        if (taken || cast<Keeper>(signal.node) is null) return;
        taken = true;
        Mixer::Play(chime);
        Scene::Spawn(sparks, transform.position, parent);
        LevelOf(this).Gather();
        Destroy();
    }
}

// Sparks throws its children outward in a ring, and goes when they have burnt out.
class Sparks : Node
{
    private float age;

    void OnUpdate(float seconds)
    {
        float left = 1 - (age += seconds) / 0.6f, angle = 0;
        if (left <= 0) Destroy();
        for (Node@ spark = firstChild; spark !is null && left > 0; @spark = spark.nextSibling)
        {
            angle += 2.4f;
            spark.transform.position = Vec3(cos(angle), 0.8f + 0.5f * sin(3 * angle), sin(angle)) * (1.3f * (1 - left * left));
            spark.transform.scale = Vec3(1, 1, 1) * (0.55f * left);
        }
    }
}

// Flotsam is a prop that comes back when it is pushed into the sea, so that no ledge stays out of reach.
class Flotsam : DynamicBody
{
    private Vec3 home;

    void OnReady() { home = transform.position; }

    void OnPhysicsTick(float seconds)
    {
        if (transform.position.y > 0.95f) return;
        transform.position = home + Vec3(0, 3, 0);
        transform.rotation = velocity = spin = Vec3();
    }
}
