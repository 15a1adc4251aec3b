// The standard library. Package vm has a function for each that has no body, by
// its name and the types of its parameters. An attribute names what the compiler
// makes of a call instead. A method of a value that is not const returns the new value.

class string
{
    [bytes] uint length() const;
    bool isEmpty() const;
    int opCmp(const string &in other) const;
    string substr(uint start = 0, int count = -1) const;
    int findFirst(const string &in text, uint start = 0) const;
    int findFirstOf(const string &in bytes, uint start = 0) const;
    int findFirstNotOf(const string &in bytes, uint start = 0) const;
    int findLast(const string &in text, int start = -1) const;
    int findLastOf(const string &in bytes, int start = -1) const;
    int findLastNotOf(const string &in bytes, int start = -1) const;
    array<string>@ split(const string &in separator) const;
    string resize(uint length);
    string insert(uint pos, const string &in other);
    string erase(uint pos, int count = -1);
    string set_opIndex(uint index, uint8 value);
}

string join(const array<string> &in parts, const string &in separator);
string formatInt(int64 val, const string &in options = "", uint width = 0);
string formatUInt(uint64 val, const string &in options = "", uint width = 0);
string formatFloat(double val, const string &in options = "", uint width = 0, uint precision = 0);
int64 parseInt(const string &in text, uint base = 10, uint &out byteCount = 0);
uint64 parseUInt(const string &in text, uint base = 10, uint &out byteCount = 0);
double parseFloat(const string &in text, uint &out byteCount = 0);

class array<T>
{
    funcdef bool less(const T &in a, const T &in b);
    array(uint length) explicit;
    array(uint length, const T &in value);
    [length] uint length() const;
    bool isEmpty() const;
    void resize(uint length);
    void reserve(uint length);
    [append] void insertLast(const T &in value);
    void insertAt(uint index, const T &in value);
    void insertAt(uint index, const array<T> &in arr);
    void removeAt(uint index);
    void removeLast();
    void removeRange(uint start, uint count);
    void reverse();
    void sortAsc();
    void sortAsc(uint startAt, uint count);
    void sortDesc();
    void sortDesc(uint startAt, uint count);
    void sort(less@ compare, uint startAt = 0, uint count = uint(-1));
    int find(const T &in value) const;
    int find(uint startAt, const T &in value) const;
    int findByRef(const T &in value) const;
    int findByRef(uint startAt, const T &in value) const;
    bool opEquals(const array<T> &in other) const;
}

class dictionary
{
    void set<T>(const string &in key, const T &in value);
    bool get<T>(const string &in key, T &out value) const;
    T opIndex<T>(const string &in key) const;
    bool exists(const string &in key) const;
    bool delete(const string &in key);
    void deleteAll();
    bool isEmpty() const;
    uint getSize() const;
    array<string>@ getKeys() const;
}

class Event<T>
{
    funcdef void Listener(T value);
    void AddListener(Listener@ listener);
    void RemoveListener(Listener@ listener);
    void Clear();
    void Emit(T value);
    uint listenerCount { get const; }
}

// What the compiler calls by itself.
namespace Internal
{
    T &clone<T>(const T &in from);
    T &assign<T>(T &inout to, const T &in from);
}

void throw(const string &in message);

const float PI = 3.14159265f;

float sin(float x);
float cos(float x);
float tan(float x);
float asin(float x);
float acos(float x);
float atan(float x);
float atan2(float y, float x);
float sinh(float x);
float cosh(float x);
float tanh(float x);
float exp(float x);
float log(float x);
float log10(float x);
float pow(float x, float y);
[sqrt] float sqrt(float x);
float ceil(float x);
float floor(float x);
float round(float x);
float fraction(float x);
float abs(float x);
bool closeTo(float a, float b, float epsilon = 0.00001f);
bool closeTo(double a, double b, double epsilon = 0.0000000001);
uint fpToIEEE(float x);
uint64 fpToIEEE(double x);
float fpFromIEEE(uint bits);
double fpFromIEEE(uint64 bits);

int min(int a, int b) { return a < b ? a : b; }
int max(int a, int b) { return a < b ? b : a; }
int clamp(int x, int low, int high) { return x < low ? low : high < x ? high : x; }
float min(float a, float b) { return a < b ? a : b; }
float max(float a, float b) { return a < b ? b : a; }
float clamp(float x, float low, float high) { return x < low ? low : high < x ? high : x; }
float lerp(float a, float b, float share) { return a + (b - a) * share; }
float radians(float degrees) { return degrees * (PI / 180); }
float degrees(float radians) { return radians * (180 / PI); }

struct Quat
{
    float x, y, z, w = 1;
    [compose] Quat(float x, float y, float z, float w);
    Quat(Vec3 axis, float angle);
    Quat(Vec3 euler) explicit;
    Quat opMul(Quat other) const;
    Vec3 opMul(Vec3 v) const;
    bool opEquals(Quat other) const;
    Quat Inverse() const;
    Quat Normalized() const;
    Quat Slerp(Quat to, float share) const;
    Vec3 Euler() const;
}

namespace Quat
{
    Quat Facing(Vec3 forward, Vec3 up = Vec3(0, 1, 0));
}
