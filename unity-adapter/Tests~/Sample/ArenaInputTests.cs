using System.Reflection;
using GasMirror.Arena;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests;

internal static class ArenaInputTests
{
    [Test]
    static void BothInputSystemsReadTheSame()
    {
        using var project = new SampleProject();
        Type input = typeof(MageControls).Assembly.GetType("GasMirror.Arena.ArenaInput", throwOnError: true)!;
        object Read(string method) => input.GetMethod(method, BindingFlags.NonPublic | BindingFlags.Static)!.Invoke(null, null)!;

        Hands.Pointer = new Vector3(3, 4, 0);
        var readings = new List<object>();
        KeyCode[] unused = [KeyCode.Alpha1, KeyCode.Alpha2, KeyCode.Alpha3, KeyCode.Alpha4, KeyCode.Mouse1];
        foreach (KeyCode key in Enum.GetValues<KeyCode>().Except(unused))
        {
            Hands.Pressed = key;
            object old = Read("FromInputManager");
            Assert.Equal(old, Read("FromInputSystem"), key.ToString());
            Assert.False(readings.Contains(old), $"{key} does what another key does");
            readings.Add(old);
        }
    }
}
