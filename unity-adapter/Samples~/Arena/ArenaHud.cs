#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror.Arena
{
    /// <summary>Draws the connection's state, the player's mana and cooldown, and everyone's health.</summary>
    // It reads the predicted state afresh in each frame, so a refused cast needs no undoing.
    public sealed class ArenaHud : MonoBehaviour
    {
        readonly List<AbilitySystemComponentMirror> mages = new List<AbilitySystemComponentMirror>();

        void OnGUI()
        {
            GasMirrorClient client = GasMirrorClient.Instance;
            Label(0, client.Status switch
            {
                ClientStatus.Offline => $"Offline. {client.DisconnectReason} Start \"gasmirror serve\" and press Enter.",
                ClientStatus.Joined => $"In room {client.JoinedRoom}, with a round trip of {client.RoundTrip * 1000:0} ms",
                ClientStatus.Reconnecting => $"Reconnecting... {client.DisconnectReason}",
                _ => $"{client.Status}...",
            });

            AbilitySystemComponentMirror? player = client.Player;
            if (player == null || !player.Exists) return;
            var controls = player.GetComponent<MageControls>();

            client.GetEntities(mages);
            foreach (AbilitySystemComponentMirror mage in mages)
            {
                if (mage.Exists) HealthBar(mage, mage == player ? Color.green : mage == controls.Target ? Color.yellow : Color.red);
            }

            Label(1, $"WASD walks. Click or Tab picks a target. Space casts. P switches prediction, now {(player.Prediction ? "on" : "off")}.");
            float mana = player.GetAttribute(Names.Mana);
            Bar(new Rect(10, 60, 200, 22), mana / player.GetAttributeMax(Names.Mana), Color.blue, $"Mana {mana:0}");
            if (player.TryGetAbility(Names.Firebolt, out AbilityStatus firebolt))
                Bar(new Rect(10, 85, 200, 22), 1 - firebolt.CooldownFraction, Color.red, firebolt.Name);
            Label(4, controls.Refusal);
        }

        static void HealthBar(AbilitySystemComponentMirror mage, Color color)
        {
            Vector3 point = Camera.main.WorldToScreenPoint(mage.transform.position + Vector3.up * 3);
            if (point.z < 0) return; // behind the camera
            // The screen's y goes up, and the GUI's down.
            var area = new Rect(point.x - 35, Screen.height - point.y, 70, 8);
            float health = mage.GetAttribute(Names.Health);
            Bar(area, health / mage.GetAttributeMax(Names.Health), color, "");
            GUI.Label(new Rect(area.x, area.y - 22, 120, 22), mage.IsDead ? $"Back in {mage.RespawnTimeLeft:0.0} s" : $"{health:0}");
        }

        static void Bar(Rect area, float share, Color color, string text)
        {
            GUI.color = Color.black;
            GUI.DrawTexture(area, Texture2D.whiteTexture);
            GUI.color = color;
            GUI.DrawTexture(new Rect(area.x, area.y, area.width * Mathf.Clamp01(share), area.height), Texture2D.whiteTexture);
            GUI.color = Color.white;
            GUI.Label(new Rect(area.x + 5, area.y, area.width, area.height), text);
        }

        static void Label(int row, string text) => GUI.Label(new Rect(10, 10 + row * 25, Screen.width - 20, 75), text);
    }
}
