#nullable disable
using System.Collections.Generic;
using StandIns;
using UnityEngine;

namespace StandIns
{
    /// <summary>What a test's player does. Both input systems read it.</summary>
    public static class Hands
    {
        public static HashSet<KeyCode> Held { get; } = new HashSet<KeyCode>();

        /// <summary>The key or button that went down in this frame.</summary>
        public static KeyCode Pressed { get; set; }

        public static Vector3 Pointer { get; set; }
    }
}

namespace UnityEngine
{
    public enum KeyCode
    {
        None = 0, Tab = 9, Return = 13, Space = 32, Alpha1 = 49, Alpha2, Alpha3, Alpha4, A = 97, D = 100, P = 112, S = 115, W = 119, Mouse0 = 323, Mouse1,
    }

    public partial class Input
    {
        public static Vector3 mousePosition => Hands.Pointer;

        public static bool GetKey(KeyCode key) => Hands.Held.Contains(key) || GetKeyDown(key);
        public static bool GetKeyDown(KeyCode key) => Hands.Pressed == key;
        public static float GetAxisRaw(string axisName) => axisName == "Horizontal" ? Axis(KeyCode.A, KeyCode.D) : Axis(KeyCode.S, KeyCode.W);
        public static bool GetMouseButtonDown(int button) => GetKeyDown(KeyCode.Mouse0 + button);

        static float Axis(KeyCode less, KeyCode more) => (GetKey(more) ? 1 : 0) - (GetKey(less) ? 1 : 0);
    }
}
