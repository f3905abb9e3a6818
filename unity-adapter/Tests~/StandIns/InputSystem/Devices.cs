#nullable disable
using UnityEngine.InputSystem.Controls;

namespace UnityEngine.InputSystem
{
    public class Keyboard
    {
        public static Keyboard current { get; } = new Keyboard();

        public KeyControl aKey { get; } = new KeyControl { Code = KeyCode.A };
        public KeyControl dKey { get; } = new KeyControl { Code = KeyCode.D };
        public KeyControl pKey { get; } = new KeyControl { Code = KeyCode.P };
        public KeyControl sKey { get; } = new KeyControl { Code = KeyCode.S };
        public KeyControl wKey { get; } = new KeyControl { Code = KeyCode.W };
        public KeyControl digit1Key { get; } = new KeyControl { Code = KeyCode.Alpha1 };
        public KeyControl digit2Key { get; } = new KeyControl { Code = KeyCode.Alpha2 };
        public KeyControl digit3Key { get; } = new KeyControl { Code = KeyCode.Alpha3 };
        public KeyControl digit4Key { get; } = new KeyControl { Code = KeyCode.Alpha4 };
        public KeyControl enterKey { get; } = new KeyControl { Code = KeyCode.Return };
        public KeyControl spaceKey { get; } = new KeyControl { Code = KeyCode.Space };
        public KeyControl tabKey { get; } = new KeyControl { Code = KeyCode.Tab };
    }

    public class Mouse
    {
        public static Mouse current { get; } = new Mouse();

        public ButtonControl leftButton { get; } = new ButtonControl { Code = KeyCode.Mouse0 };
        public ButtonControl rightButton { get; } = new ButtonControl { Code = KeyCode.Mouse1 };
        public Vector2Control position { get; } = new Vector2Control();
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl
    {
        internal KeyCode Code;

        public bool isPressed => Input.GetKey(Code);
        public bool wasPressedThisFrame => Input.GetKeyDown(Code);
    }

    public class KeyControl : ButtonControl { }

    public class Vector2Control
    {
        public Vector2 ReadValue() => Input.mousePosition;
    }
}
