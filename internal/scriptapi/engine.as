// What the engine gives scripts, apart from the classes that come from reflection.
// Package script has a function for each that has no body.

funcdef void SignalHandler(Signal@ signal);

final class Signal
{
    string name { get const; }
    Node@ from { get const; }
    float number { get const; }
    string text { get const; }
    Node@ node { get const; }
}

final class Transform
{
    Vec3 position { get const; set; }
    Vec3 rotation { get const; set; }
    Quat orientation { get const; set; }
    Vec3 scale { get const; set; }
    Vec3 worldPosition { get const; set; }
    Quat worldOrientation { get const; set; }
    Vec3 forward { get const; }
    Vec3 right { get const; }
    Vec3 up { get const; }
    void LookAt(Vec3 point, Vec3 up = Vec3(0, 1, 0));
    Vec3 ToWorld(Vec3 point) const;
    Vec3 ToLocal(Vec3 point) const;
}

class Node
{
    void OnReady() {}
    void OnUpdate(float seconds) {}
    void OnPhysicsTick(float seconds) {}
    void OnLateUpdate(float seconds) {}
    void OnSignal(Signal@ signal) {}
    void OnDestroy() {}

    [view] Transform@ transform { get const; }
    string name { get const; set; }
    bool hidden { get const; set; }
    Node@ parent { get const; }
    Node@ firstChild { get const; }
    Node@ nextSibling { get const; }
    bool IsAlive() const;
    Node@ Find(const string &in path) const;
    Node@ AddChild(const string &in name);
    void SetParent(Node@ parent);
    void Destroy();
    [component] T@ GetComponent<T>() const;
    [component] T@ AddComponent<T>();
    [component] void RemoveComponent<T>();
    void Emit(const string &in signal, const string &in text = "");
    void Emit(const string &in signal, float number);
    void Emit(const string &in signal, Node@ node);
    void Connect(const string &in signal, SignalHandler@ handler);
    void Disconnect(const string &in signal, SignalHandler@ handler);
}

class Resource {}

[load] T@ Load<T>(const string &in path);

namespace Internal
{
    T@ component<T>(const Node@ node);
}

namespace Scene
{
    Node@ root { get; }
    Node@ Find(const string &in path);
    [component] array<T@>@ FindAll<T>();
    Node@ Spawn(Scene@ scene, Vec3 position = Vec3(), Node@ parent = null);
    [load=Scene] Node@ Spawn(const string &in path, Vec3 position = Vec3(), Node@ parent = null);
    Node@ Load(Scene@ scene, Vec3 position = Vec3(), Node@ parent = null);
    [load=Scene] Node@ Load(const string &in path, Vec3 position = Vec3(), Node@ parent = null);
    double time { get; }
    bool paused { get; set; }
    void Quit();
}

namespace Input
{
    bool Held(const string &in action);
    bool Pressed(const string &in action);
    bool Released(const string &in action);
    float Axis(const string &in action);
    float Travel(const string &in action, float seconds);
    Vec2 pointer { get; }
    bool captured { get; set; }
}

namespace Mixer
{
    void Play(Audio@ clip, float volume = 1, float pitch = 1, const string &in bus = "effects");
    void PlayAt(Audio@ clip, Vec3 position, float volume = 1, float pitch = 1, const string &in bus = "effects");
    void SetVolume(const string &in bus, float volume);
    float Volume(const string &in bus);
}

final class Hit
{
    Node@ node { get const; }
    Vec3 point { get const; }
    Vec3 normal { get const; }
    float distance { get const; }
}

namespace Physics
{
    Hit@ Ray(Vec3 start, Vec3 end, Node@ ignore = null, uint layers = 0x3fff);
    Hit@ Sphere(Vec3 start, Vec3 end, float radius, Node@ ignore = null, uint layers = 0x3fff);
    Hit@ Capsule(Vec3 start, Vec3 end, float radius, float height, Node@ ignore = null, uint layers = 0x3fff);
    Hit@ Box(Vec3 start, Vec3 end, Vec3 size, Node@ ignore = null, uint layers = 0x3fff);
    array<Node@>@ Overlap(Vec3 center, float radius, Node@ ignore = null, uint layers = 0x3fff);
}

namespace Screen
{
    int width { get; }
    int height { get; }
    float scale { get; }
}

namespace Log
{
    void Info(const string &in text);
    void Warning(const string &in text);
    void Error(const string &in text);
}

namespace Random
{
    void Seed(uint64 seed);
    float Range(float low, float high);
    int Below(int limit);
}
