// Keeper is the hero. The camera always looks along -Z, so the stick's directions are the world's.
class Keeper : Character
{
    Animator@ figure;
    Audio@ stepSound;
    Audio@ jumpSound;
    Audio@ pinchSound;
    Audio@ splashSound;

    [transient] bool steered;
    Event<void> hurt;

    private Vec3 home;
    private float shaken; // seconds until it can be pinched again
    private float stride;
    private bool cheering;

    void OnReady() { home = transform.position; }

    void OnPhysicsTick(float seconds)
    {
        Vec3 way;
        if (steered) way = Vec3(Input::Axis("right"), 0, -Input::Axis("forward"));
        if (way.Length() > 1) way = way.Normalized();
        if (Input::Held("sprint")) Sprint(way);
        else Walk(way);
        if (steered && Input::Pressed("jump") && Jump()) Mixer::Play(jumpSound);

        bool moving = way.Length() > 0.1f;
        if (moving || cheering)
        {
            Quat facing = Quat::Facing(cheering ? Vec3(0, 0, 1) : way);
            figure.transform.orientation = figure.transform.orientation.Slerp(facing, 14 * seconds);
        }
        string clip = cheering ? "Cheer" : !grounded ? "Jump" : moving ? "Run" : "Idle";
        figure.Play(clip);
        if (clip == "Run") stride += seconds;
        if (stride > 0.25f)
        {
            stride = 0;
            Mixer::Play(stepSound, 0.5f, Random::Range(0.8f, 1.2f));
        }

        shaken = max(0.0f, shaken - seconds);
        figure.hidden = fraction(shaken * 6) > 0.6f;
        if (transform.position.y < -0.8f)
        {
            transform.position = home;
            velocity = Vec3();
            Harm(splashSound);
        }
    }

    bool CanBePinched() { return steered && shaken == 0; }

    void Pinch(Vec3 from)
    {
        velocity = (transform.worldPosition - from).Normalized() * 5 + Vec3(0, 4, 0);
        Harm(pinchSound);
    }

    void Cheer()
    {
        steered = false;
        cheering = true;
    }

    private void Harm(Audio@ sound)
    {
        shaken = 2;
        Mixer::Play(sound);
        hurt.Emit();
    }
}
