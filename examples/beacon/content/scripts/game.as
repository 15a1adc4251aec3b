// Game leads from the title through the levels to the ending. Its node is unpaused, so it runs under the pause menu.
class Game : Node
{
    // The levels by name. A path that is made at run time does not pull its scene into the base bundle.
    array<string> levels;
    [range=1 3] int lives = 3;
    Eye@ eye;
    Hud@ hud;
    Node@ title;
    Node@ pause;
    Node@ ending;
    Node@ defeat;
    Label@ score;
    Box@ curtain; // It hides the change from one level to the next.

    private Level@ level;
    private Node@ loading;
    private uint index;
    private int hearts;
    private bool playing;
    private float played;

    void OnReady() { ToTitle(); }

    void OnUpdate(float seconds)
    {
        bool closing = level !is null && level.Ending() && index + 1 < levels.length();
        if (level !is null) curtain.opacity += (closing ? 3 : -3) * seconds;
        if (!playing || level is null) return;
        if (Input::Pressed("pause")) SetPaused(!Scene::paused);
        if (!Scene::paused) played += seconds;
    }

    // The menus' controls call these.
    void Play()
    {
        Show(null);
        playing = true;
        played = 0;
        if (level !is null) Begin();
    }

    void Resume() { SetPaused(false); }

    void Retry()
    {
        Show(null);
        playing = true;
        Open(index);
    }

    void ToTitle()
    {
        Show(title);
        playing = false;
        Open(0);
    }

    void SetMusic(float volume) { Mixer::SetVolume("music", volume); }
    void Quit() { Scene::Quit(); }

    private void SetPaused(bool paused)
    {
        Show(paused ? pause : null);
        Scene::paused = paused;
        Log::Info(paused ? "paused" : "resumed");
    }

    // Show brings up one menu, or with null the HUD.
    private void Show(Node@ menu)
    {
        Scene::paused = false;
        array<Node@> menus = {title, pause, ending, defeat};
        for (uint i = 0; i < menus.length(); i++) menus[i].hidden = menus[i] !is menu;
        hud.hidden = menu !is null && menu !is pause;
    }

    private void Open(uint which)
    {
        if (loading !is null)
        {
            loading.Destroy();
            curtain.opacity = 1;
        }
        @level = null;
        eye.Follow(null);
        index = which;
        @loading = Scene::Load("content/levels/" + levels[index] + ".scene.gres");
        loading.Connect("loaded", OnLoaded);
    }

    private void OnLoaded(Signal@ signal)
    {
        @level = loading.GetComponent<Level>();
        level.gathered.AddListener(OnGathered);
        level.lit.AddListener(OnLit);
        level.done.AddListener(OnDone);
        level.keeper.hurt.AddListener(OnHurt);
        eye.Visit(level.view, true);
        if (playing) Begin();
    }

    private void Begin()
    {
        hearts = lives;
        hud.ShowHearts(hearts);
        hud.ShowEmbers(0, level.embers);
        hud.Say(level.caption + ": gather the embers");
        level.keeper.steered = true;
        eye.Follow(level.keeper);
        Log::Info("began " + level.caption);
    }

    private void OnGathered(int count)
    {
        hud.ShowEmbers(count, level.embers);
        if (count == level.embers) hud.Say("Carry them to the lighthouse");
        Log::Info("ember " + count + " of " + level.embers);
    }

    private void OnHurt()
    {
        hud.ShowHearts(--hearts);
        Log::Info("hearts " + hearts);
        if (hearts > 0) return;
        level.keeper.steered = playing = false;
        Show(defeat);
    }

    private void OnLit()
    {
        hud.Say("The light is lit");
        eye.Visit(level.view, false);
        Log::Info("lit " + level.caption);
    }

    private void OnDone()
    {
        if (index + 1 < levels.length())
        {
            Open(index + 1);
            return;
        }
        playing = false;
        score.text = "You lit every light in " + int(played) / 60 + ":" + formatInt(int(played) % 60, "0", 2) + ".";
        Show(ending);
        Log::Info("the end: " + score.text);
    }
}
