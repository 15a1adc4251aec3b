// Crab guards its place. It finds its way to a keeper who comes near, pinches, and goes home.
class Crab : Agent
{
    [range=1 30] float territory = 7;
    Animator@ figure;
    Sound@ feet;

    private Vec3 home;
    private Keeper@ keeper;
    private bool chasing;
    private float sated; // seconds until it hunts again

    void OnReady()
    {
        home = transform.worldPosition;
        @keeper = LevelOf(this).keeper;
    }

    void OnPhysicsTick(float seconds)
    {
        Vec3 prey = keeper.transform.worldPosition;
        sated -= seconds;
        bool near = sated < 0 && keeper.CanBePinched() && prey.Distance(home) < territory;
        if (near != chasing)
        {
            chasing = near;
            if (near) Follow(keeper);
            else GoTo(home);
        }
        if (chasing && prey.Distance(transform.worldPosition) < 0.85f)
        {
            keeper.Pinch(transform.worldPosition);
            sated = 4;
        }

        string clip = Walking() ? "Scuttle" : "Idle";
        if (figure.Playing() == clip) return;
        figure.Play(clip);
        if (Walking()) feet.Play();
        else feet.Halt();
    }
}
