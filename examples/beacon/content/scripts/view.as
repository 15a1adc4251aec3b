// Eye is the camera. It glides after the keeper, or to a place that a level names.
class Eye : Camera
{
    Vec3 offset = Vec3(0, 6.6f, 10);
    private Node@ subject;
    private Node@ place;

    void Follow(Node@ node)
    {
        @subject = node;
        @place = null;
    }

    void Visit(Node@ node, bool cut)
    {
        @subject = null;
        @place = node;
        if (cut) Glide(1);
    }

    void OnLateUpdate(float seconds) { Glide(1 - exp((subject is null ? -1.5f : -4.0f) * seconds)); }

    private void Glide(float share)
    {
        if (subject is null && place is null) return;
        Vec3 to = subject is null ? place.transform.worldPosition : subject.transform.worldPosition + offset;
        Quat facing = subject is null ? place.transform.worldOrientation : Quat::Facing(Vec3(0, 1.6f, 0) - offset);
        transform.position = transform.position.Lerp(to, share);
        transform.orientation = transform.orientation.Slerp(facing, share);
    }
}

class Hud : Node
{
    Node@ hearts;
    Label@ embers;
    Label@ banner;
    private float saying;

    void ShowHearts(int count)
    {
        for (Node@ heart = hearts.firstChild; heart !is null; @heart = heart.nextSibling)
            cast<Image>(heart).opacity = count-- > 0 ? 1 : 0.2f;
    }

    void ShowEmbers(int count, int all) { embers.text = count + " / " + all; }

    void Say(const string &in text)
    {
        banner.text = text;
        saying = 3.5f;
    }

    void OnUpdate(float seconds)
    {
        saying -= seconds;
        banner.opacity = clamp(saying * 2, 0.0f, 1.0f);
    }
}
