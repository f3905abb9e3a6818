#nullable enable

namespace GasMirror.Core
{
    /// <summary>Our messages. Each value is Mirror's id for the type GasMirror.&lt;Name&gt;Message.</summary>
    internal enum MessageKind : ushort
    {
        Hello = 49305,
        Request = 56408,
        AuditRequest = 8323,
        Receipt = 6746,
        Goodbye = 58816,
        Basis = 35293,
        Choose = 17144,
        Fetch = 25617,
        Taken = 37657,
        Steer = 23428,
        Repeat = 25442,
        MatchReady = 26924,

        Welcome = 20878,
        Refusal = 43241,
        Layout = 49289,
        Rules = 64067,
        Clock = 53498,
        Snapshot = 8218,
        Changes = 45795,
        Audit = 54798,
        Part = 10192,
        Choice = 6108,
        Level = 63271,
    }
}
