class NAME : Node
{
    void OnReady()
    {
    }

    void OnUpdate(float seconds)
    {
    }
}
